package prose_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
	"procreason/ingest/format/prose"
	"procreason/ingest/format/textfile"
)

var samples = map[prose.Format]string{
	prose.Plain: "Drying\nWet cloth loses water by evapo-\nration. Wind helps $v^2$.\n\n1. Wring it\n   out.\n   - Be gentle.\n2) Hang it.\n\n```\nrun()\n```\n\n" +
		"Key terms\ndew: drops on grass\nfrost - ice on grass\n",
	prose.Markdown: "---\ntitle: \"Drying\"\n---\nWet cloth loses *water*{: .x} by [evaporation](e.html).\nWind helps <math><mi>v</mi>\n</math>.\n\n" +
		"1. Wring it out.\n   - Be gentle.\n2. Hang it. ![a line](my line.png)\n\n```go\nrun()\n```\n\n$$\nv = 2\n$$\n\n<script>\nrun()\n</script>\n\n" +
		"<div markdown=\"1\">\n## Key terms\n\ndew\n: drops on grass\n^\n\n**frost**: ice on grass\n</div>\n",
	prose.HTML: "<html><head><title>Site</title><style>p{}</style><body><nav><a>Home</a></nav><h1>Drying</h1>\n<p>Wet cloth loses wa<i>ter</i> by evaporation.\n" +
		"Wind&nbsp;helps \\(v^2\\).<!-- no --><ol><li>Wring it out.<ul><li>Be gentle.</ul><li>Hang it.</ol><pre>run()</pre><div hidden><p>No</div>" +
		"<h2>Key terms</h2><dl><dt>dew<dd>drops on grass</dl><table><tr><th>Term<th>Meaning<tr><td>frost<td>ice on grass</table>",
}

func TestEveryFormatGivesTheSameBlocks(t *testing.T) {
	const want = "heading Drying|Wet cloth loses water by evaporation. Wind helps.|item 1 true Wring it out.|item 2 false Be gentle.|item 1 true Hang it.|" +
		"heading Key terms|dew = drops on grass|frost = ice on grass"
	for format, text := range samples {
		d, err := prose.Read(textfile.File{Text: text}, format)
		var shown []string
		if d.Title.Text != "" {
			shown = []string{"heading " + d.Title.Text}
		}
		for _, b := range d.Blocks {
			switch b.Kind {
			case prose.Heading:
				shown = append(shown, "heading "+b.Text)
			case prose.ListItem:
				shown = append(shown, fmt.Sprint("item ", b.Level, b.Ordered, " ", b.Text))
			case prose.GlossaryEntry:
				shown = append(shown, b.Term+" = "+b.Text)
			case prose.Paragraph:
				shown = append(shown, strings.ReplaceAll(b.Text, " .", "."))
			}
		}
		if got := strings.Join(shown, "|"); err != nil || got != want {
			t.Errorf("format %d: %v\n%s", format, err, got)
		}
	}
}

func TestListsAsPeopleTypeThem(t *testing.T) {
	for text, format := range map[string]prose.Format{
		"1. Open it\n   a. Unscrew it.\n   b. Lift **it**.\n2. Look.\n":     prose.Markdown,
		"1. Open it\n\n   a) Unscrew it.\n\n   b) Lift\n   it.\n2. Look.\n": prose.Markdown,
		"✅ Open it\n   👉 Unscrew it.\n   ➤Lift it.\n✓ Look.\n":              prose.Plain,
	} {
		d, err := prose.Read(textfile.File{Text: text}, format)
		got := ""
		for _, b := range d.Blocks {
			got += fmt.Sprint(b.Kind == prose.ListItem, b.Level, " ", b.Text, "|")
		}
		if err != nil || got != "true 1 Open it|true 2 Unscrew it.|true 2 Lift it.|true 1 Look.|" {
			t.Errorf("%q: %s, %v", text, got, err)
		}
	}
}

func TestStrayMarkupHidesNothing(t *testing.T) {
	for text, format := range map[string]prose.Format{
		"Press <del> now.<s>No.</s>":                            prose.Markdown,
		"```\n\nPress <del> now.":                               prose.Plain,
		"<p>Press <button>&lt;del></button> now.</p><button>No": prose.HTML,
	} {
		if d, err := prose.Read(textfile.File{Text: text}, format); err != nil || len(d.Blocks) != 1 || d.Blocks[0].Text != "Press <del> now." {
			t.Errorf("%q: %+v, %v", text, d.Blocks, err)
		}
	}
}

func TestEveryWordKeepsItsLine(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		format := rapid.SampledFrom([]prose.Format{prose.Plain, prose.Markdown, prose.HTML}).Draw(t, "format")
		joints := rapid.SliceOf(rapid.SampledFrom([]string{" ", "\n", "\n\n", ".\n", "\n- ", "\n\n# ", " &amp; ", "\n\n<p>\n", " $$x\ny$$ "})).Draw(t, "joints")
		text := ""
		var words []string
		for i, joint := range joints {
			text += joint
			words = append(words, fmt.Sprintf("w%dl%dx", i, strings.Count(text, "\n")+1))
			text += words[i]
		}
		d, err := prose.Read(textfile.File{Text: text}, format)
		for _, word := range words {
			line := 0
			for _, b := range d.Blocks {
				if at := strings.Index(b.Text, word); at >= 0 {
					line = b.LineAt(at)
				}
			}
			if !strings.HasSuffix(word, fmt.Sprintf("l%dx", line)) {
				t.Fatalf("%s is on line %d of %q (%v)", word, line, text, err)
			}
		}
	})
}

func TestDeepNestingIsRefused(t *testing.T) {
	for text, format := range map[string]prose.Format{"<div>": prose.HTML, "<span id=a>": prose.Markdown, "> ": prose.Markdown, "- ": prose.Markdown, "[": prose.Markdown} {
		_, err := prose.Read(textfile.File{Name: "f", Text: strings.Repeat(text, 100_000) + "x"}, format)
		if err == nil || !strings.HasPrefix(err.Error(), "f:1: the text is nested deeper") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestCostlyMarkdownIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("[a](b\n", 30000): "f:20001: the paragraph has more",
		strings.Repeat("|a", 2000) + "\n" + strings.Repeat("|-", 2000) + strings.Repeat("\nb", 2000): "f:1001: the file has more than the limit",
	} {
		if _, err := prose.Read(textfile.File{Name: "f", Text: text}, prose.Markdown); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.20q: %v", text, err)
		}
	}
}

func TestFontsThatAreNeverClosed(t *testing.T) {
	d, err := prose.Read(textfile.File{Text: strings.Repeat("<font size=2>Ice melts.<br><br>", 1000)}, prose.HTML)
	if err != nil || len(d.Blocks) != 1000 {
		t.Errorf("%d blocks, %v", len(d.Blocks), err)
	}
}

func FuzzRead(f *testing.F) {
	for format, text := range samples {
		f.Add(text, uint8(format))
	}
	f.Add("<script></script\n<div markdown=\"\">\n00", uint8(prose.Markdown))
	f.Add("---\na: b\n...\n!!! note\n\t- a) [[b|c]] $$\n\n:::tip\n> [!a] b\n<Tab a={1}>\n%%x\n%%\n</Tab>\n{{< a >}}\n(i) ==a== {: x} \\(a_b\n\\) ^abcd\n(ii) [^a]\n[^a]: b", uint8(prose.Markdown))
	f.Fuzz(func(t *testing.T, data string, format uint8) {
		file, err := textfile.Decode("f", []byte(data))
		if err != nil {
			return
		}
		d, _ := prose.Read(file, prose.Format(format%3))
		for _, b := range d.Blocks {
			if b.Text == "" || b.Line < 1 || b.LineAt(len(b.Text)) > strings.Count(file.Text, "\n")+1 {
				t.Errorf("bad block %+v", b)
			}
		}
	})
}
