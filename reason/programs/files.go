package programs

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"procreason/graph"
	"procreason/ingest/format/aleph"
	"procreason/ingest/format/textfile"
	"procreason/query"
	"procreason/query/syntax"
	"procreason/reason/discourse"
	"procreason/reason/rules"
)

// BuiltinText returns a built-in rule file, ready to edit.
func BuiltinText(name string) (string, error) {
	text, ok := rules.Text(strings.TrimSuffix(name, ".dl"))
	if !ok {
		text, ok = rules.Text(discourse.Prefix + name) // as label --rules names it
	}
	if !ok {
		return "", fmt.Errorf("no built-in rule file is called %q; reason rules lists them", name)
	}
	return text, nil
}

// Named returns the program that a user means by a built-in name or a path, or gives as text.
func Named(name, text string) (query.Options, error) {
	if text != "" {
		return query.Options{Files: []query.Source{{Name: name, Text: text}}}, nil
	}
	if _, builtin := rules.Text(name); builtin {
		return query.Options{Use: []string{name}}, nil
	}
	if _, err := os.Stat(name); err != nil && name != "-" && !strings.ContainsAny(name, `./\`) {
		return query.Options{}, fmt.Errorf("%s is neither a file nor a built-in rule file; reason rules lists those", name)
	}
	file, err := textfile.Read(name)
	return query.Options{Files: []query.Source{{Name: file.Name, Text: file.Text}}}, err
}

// LabelRules returns a built-in rule file for labelling, by the short name that label --rules takes.
func LabelRules(name string) (query.Source, bool) {
	name = discourse.Prefix + strings.TrimPrefix(name, discourse.Prefix)
	text, ok := rules.Text(name)
	return query.Source{Name: name + ".dl", Text: text}, ok
}

// openBeside reads the rule file that another one uses.
func openBeside(path, from string) (*syntax.Source, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(from), path)
	}
	file, err := readRuleFile(path)
	return syntax.NewSource(file.Name, file.Text), err
}

// readRuleFile reads a rule file. Of Aleph's .b file it takes the facts and rules, so that learned rules can run on them.
func readRuleFile(path string) (textfile.File, error) {
	if !strings.EqualFold(filepath.Ext(path), ".b") {
		return textfile.Read(path)
	}
	background, err := aleph.ReadBackground(path)
	if err != nil {
		return textfile.File{}, err
	}
	return textfile.File{Name: path, Text: background.Text()}, nil
}

// ReadFiles reads rule files by path. The name of a built-in file stands for a file that uses it.
func ReadFiles(paths ...string) ([]query.Source, error) {
	var sources []query.Source
	for _, path := range paths {
		if _, builtin := rules.Text(path); builtin {
			sources = append(sources, query.Source{Name: path, Text: ":- use(" + syntax.Spell(graph.Atom(path)) + ")."})
			continue
		}
		file, err := readRuleFile(path)
		if err != nil {
			return nil, err
		}
		sources = append(sources, query.Source{Name: file.Name, Text: file.Text})
	}
	return sources, nil
}
