package verbnet

import (
	"context"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

type xmlClass struct {
	ID      string `xml:"ID,attr"`
	Members []struct {
		Name   string `xml:"name,attr"`
		Senses string `xml:"wn,attr"`
	} `xml:"MEMBERS>MEMBER"`
	Roles      []xmlNode  `xml:"THEMROLES>THEMROLE"`
	Frames     []xmlFrame `xml:"FRAMES>FRAME"`
	Subclasses []xmlClass `xml:"SUBCLASSES>VNSUBCLASS"`
}

type xmlFrame struct {
	Description struct {
		Primary string `xml:"primary,attr"`
	} `xml:"DESCRIPTION"`
	Syntax     xmlNode        `xml:"SYNTAX"`
	Predicates []xmlPredicate `xml:"SEMANTICS>PRED"`
}

// xmlNode is a role, an element of syntax or a restriction: the parts whose children vary.
type xmlNode struct {
	XMLName  xml.Name
	Type     string    `xml:"type,attr"`
	Value    string    `xml:"value,attr"`
	Sign     string    `xml:"Value,attr"`
	Logic    string    `xml:"logic,attr"`
	Children []xmlNode `xml:",any"`
}

// IsFolder reports whether a folder holds VerbNet's class files.
func IsFolder(dir string) bool {
	paths, _ := xmlFiles(dir)
	return slices.ContainsFunc(paths, func(path string) bool {
		file, err := textfile.Read(path)
		return err == nil && strings.Contains(file.Text, "<VNCLASS")
	})
}

func xmlFiles(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var paths []string
	for _, entry := range entries {
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), ".xml") && !strings.HasPrefix(name, ".") {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths, err
}

// Read reads a folder whose XML files hold one class each.
func Read(ctx context.Context, dir string) (*Net, error) {
	paths, err := xmlFiles(dir)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, diag.At(dir, 0, "no VerbNet class files (*.xml) here")
	}
	var classes []*Class
	definedIn := map[string]string{}
	for _, path := range paths {
		top, err := readFile(path)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
		for _, c := range top.flatten(nil) {
			if c.ID == "" {
				return nil, diag.At(path, 0, "a class has no ID")
			}
			if other, twice := definedIn[c.ID]; twice {
				return nil, diag.At(path, 0, "class %s is also defined in %s", c.ID, filepath.Base(other))
			}
			definedIn[c.ID], classes = path, append(classes, c)
		}
	}
	data, err := pack(classes)
	if err != nil {
		return nil, err
	}
	return Open(data), nil
}

func readFile(path string) (*xmlClass, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	var root struct {
		XMLName xml.Name `xml:"VNCLASS"`
		xmlClass
	}
	decoder := xml.NewDecoder(strings.NewReader(file.Text))
	// The text is UTF-8 by now, whatever its declaration says.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	if err := decoder.Decode(&root); err != nil {
		line, _ := decoder.InputPos()
		return nil, diag.At(path, line, "not a VerbNet class: %v", err)
	}
	return &root.xmlClass, nil
}

// flatten returns a class and all its subclasses, each after its parent.
func (x *xmlClass) flatten(parent *Class) []*Class {
	c := &Class{ID: strings.TrimSpace(x.ID), Parent: parent}
	if parent != nil {
		c.Roles = slices.Clone(parent.Roles)
	}
	for _, node := range x.Roles {
		role := Role{identifier(node.Type), node.restriction()}
		if i := slices.IndexFunc(c.Roles, func(r Role) bool { return r.Name == role.Name }); i < 0 {
			c.Roles = append(c.Roles, role)
		} else if !role.Restriction.IsZero() {
			c.Roles[i] = role
		}
	}
	for _, m := range x.Members {
		// A question mark says that the compilers were unsure.
		c.Members = append(c.Members, Member{words(m.Name), strings.Fields(strings.ReplaceAll(m.Senses, "?", ""))})
	}
	for i, f := range x.Frames {
		frame := &Frame{ID: c.ID + "#" + strconv.Itoa(i+1), Pattern: strings.TrimSpace(f.Description.Primary)}
		for _, node := range f.Syntax.Children {
			frame.Syntax = append(frame.Syntax, node.element())
		}
		frame.Predicates = meaning(f.Predicates, frame.Syntax)
		c.Frames = append(c.Frames, frame)
	}
	classes := []*Class{c}
	for i := range x.Subclasses {
		classes = append(classes, x.Subclasses[i].flatten(c)...)
	}
	return classes
}

func (x *xmlNode) element() Element {
	e := Element{Category: Category(x.XMLName.Local), Restriction: x.restriction()}
	if e.Category != Preposition && e.Category != Literal {
		e.Role = identifier(x.Value)
		return e
	}
	choices := strings.Fields(x.Value)
	if e.Category == Literal || strings.Contains(x.Value, "|") {
		choices = strings.Split(x.Value, "|")
	}
	for _, choice := range choices {
		e.Words = append(e.Words, words(choice))
	}
	return e
}

// restriction gathers the restrictions at and below a node, without empty or one-member groups.
func (x *xmlNode) restriction() Restriction {
	if x.Sign != "" {
		return Restriction{Type: identifier(x.Type), Forbidden: x.Sign == "-"}
	}
	var group []Restriction
	for i := range x.Children {
		if r := x.Children[i].restriction(); !r.IsZero() {
			group = append(group, r)
		}
	}
	if len(group) == 1 {
		return group[0]
	}
	return Restriction{Group: group, Either: len(group) > 0 && x.Logic == "or"}
}

// identifier spells a role, predicate or constant so that a query needs no quotes: ?Co-Patient is co_patient.
func identifier(name string) string {
	return strings.NewReplacer("-", "_", " ", "_").Replace(words(name))
}

func words(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.Trim(name, "? \t\n"), "_", " "))
}
