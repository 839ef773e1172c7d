package verbnet

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const sample = "../../../testdata/lexicons/verbnet"

func TestBothVersionsGivePhases(t *testing.T) {
	n, err := Read(t.Context(), sample)
	if err != nil {
		t.Fatal(err)
	}
	sub, numbered := n.ClassesOf("zorb up")[0], n.ClassesOf("quax")[0]
	inherited := sub.AllFrames()[0]
	for _, c := range [][2]string{
		{fmt.Sprintln(Number(sub.ID), sub.Top().ID, inherited.ID, sub.Senses("zorb up")), "900-1 zorb-900 zorb-900#1 [cook%2:30:00]\n"},
		{fmt.Sprint(sub.Roles), "[{agent +animate | (+location & -region)} {theme +comestible} {co_agent }]"},
		{fmt.Sprint(sub.Parent.Roles[1]), "{theme }"},
		{fmt.Sprint(inherited.Syntax), "[agent V theme {to|out of} co_agent]"},
		{fmt.Sprint(inherited.Predicates), "[start: has_possession(agent, theme) end: has_possession(co_agent, theme) result: not cold(theme) during: cause(agent)]"},
		{fmt.Sprint(numbered.Frames[0].Predicates), "[start: not shiny(theme) during: do(agent) during: spin(theme) end: shiny(theme) during: cause(agent)]"},
		{fmt.Sprint(numbered.Frames[1].Predicates), "[start: not shiny(theme) end: shiny(theme)]"},
	} {
		if c[0] != c[1] {
			t.Errorf("got  %s\nwant %s", c[0], c[1])
		}
	}
	for types, want := range map[string]bool{"animate": true, "location": true, "location region": false, "": false} {
		if got := sub.Roles[0].Restriction.Allows(func(name string) bool { return strings.Contains(types, name) }); got != want {
			t.Errorf("an agent that is %q: allowed = %v", types, got)
		}
	}
}

func folderWith(t *testing.T, text string) string {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.xml"), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestFaultsNameTheFile(t *testing.T) {
	for text, want := range map[string]string{
		"<VNCLASS ID='a-1'>\n<MEMBERS>\n</VNCLASS>": "a.xml:3: not a VerbNet class",
		"<html/>":    "a.xml:1: not a VerbNet class",
		"<VNCLASS/>": "a.xml: a class has no ID",
		"<VNCLASS ID='a-1'><SUBCLASSES><VNSUBCLASS ID='a-1'/></SUBCLASSES></VNCLASS>": "class a-1 is also defined in a.xml",
	} {
		if _, err := Read(t.Context(), folderWith(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if IsFolder(folderWith(t, "<html/>")) || !IsFolder(sample) {
		t.Error("IsFolder must go by what the XML files hold")
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"zorb-900.xml", "quax-901.xml"} {
		text, err := os.ReadFile(filepath.Join(sample, name))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := Read(t.Context(), folderWith(t, text))
		if err != nil {
			return
		}
		for c := range n.Classes() {
			for _, m := range c.Members {
				if !n.Has(m.Verb) {
					t.Errorf("%q is not indexed", m.Verb)
				}
			}
		}
	})
}
