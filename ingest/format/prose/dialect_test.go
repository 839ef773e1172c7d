package prose_test

import (
	"fmt"
	"strings"
	"testing"

	"procreason/ingest/format/prose"
	"procreason/ingest/format/textfile"
)

// sketch spells a document on one line: each block after the boxes that it is in, then its code, and at the end the comments.
func sketch(t *testing.T, text string, format prose.Format) string {
	t.Helper()
	d, err := prose.Read(textfile.File{Text: text}, format)
	if err != nil {
		t.Fatal(err)
	}
	var parts []string
	if d.Title.Text != "" {
		parts = append(parts, "title="+d.Title.Text)
	}
	for _, b := range d.Blocks {
		parts = append(parts, boxes(b.In)+b.Text)
		for _, c := range b.Code {
			parts = append(parts, fmt.Sprintf("%s<%s>%s", boxes(c.In), c.Language, c.Text))
		}
	}
	for _, c := range d.Comments {
		parts = append(parts, fmt.Sprintf("%d//%s", c.Line, c.Text))
	}
	return strings.Join(parts, "|")
}

func boxes(b *prose.Box) string {
	switch {
	case b == nil:
		return ""
	case b.Kind == prose.List:
		return boxes(b.In)
	}
	return boxes(b.In) + strings.TrimSuffix(string(b.Kind)+":"+b.Label, ":") + "/"
}

func TestMarkdownDialects(t *testing.T) {
	for _, c := range [][2]string{
		// Front matter.
		{"---\ntitle: Brewing\n...\n\nWater boils.\n\n---\n\nSteam rises.", "title=Brewing|Water boils.|Steam rises."},
		{"---\n# a comment\ntags:\n  - tea\n---\nWater boils.", "Water boils."},
		{"+++\ntitle = \"Tea\"\n[extra]\nx = 1\n+++\nWater boils.", "title=Tea|Water boils."},
		{"---\n\nWater boils.\n\n---\nIce melts.", "Water boils.|Ice melts."},
		{"---\n---\nIce melts.", "Ice melts."},
		// Admonitions.
		{"> [!WARNING]\n> It burns.", "admonition:warning/It burns."},
		{"> [!tip]- Go *slow*\n> It helps.", "admonition:tip/Go slow|admonition:tip/It helps."},
		{"!!! note\n\n    Steam rises.\n\n    Ice melts.\n\nOut.", "admonition:note/Steam rises.|admonition:note/Ice melts.|Out."},
		{"1. Go.\n\n    ???+ Bug \"Mind\"\n\t    It sticks.\n2. Stop.", "item:1/Go.|item:1/admonition:bug/Mind|item:1/admonition:bug/It sticks.|item:2/Stop."},
		{"::::danger[Hot]\nA.\n:::tip\nB.\n```\n:::\n```\n:::\nC.\n::::\nD.", "admonition:danger/Hot|admonition:danger/A.|admonition:danger/admonition:tip/B.|admonition:danger/admonition:tip/<>:::|admonition:danger/C.|D."},
		{"::: {.callout-note}\nA.\n:::\n/// warning | Hot\nB.\n///", "admonition:note/A.|admonition:warning/Hot|admonition:warning/B."},
		{"{% hint style=\"danger\" %}\nA.\n{% endhint %}\n{{< note >}}\nB.\n{{< /note >}}\nC.", "admonition:danger/A.|admonition:note/B.|C."},
		{"Really!!!\n\n!!! That hurts, he said.", "Really!!!|!!! That hurts, he said."},
		// Tabs and MDX.
		{"=== \"macOS\"\n\n    Tap it.\n\n=== \"Linux\"\n    ```sh\n    ls\n    ```", "tab:macOS/macOS|tab:macOS/Tap it.|tab:Linux/Linux|tab:Linux/<sh>ls"},
		{"import Tabs from '@theme/Tabs';\nimport {\n  A\n} from 'a';\n\nexport const x = 1;\n\nimport the file first.", "import the file first."},
		{"<Tabs\n  values={[{a: '>'}]}>\n  <TabItem value=\"a\" label=\"Mac\">\n    Tap **it**.\n\n    1. Go.\n  </TabItem>\n</Tabs>\n<Video id={1} />\nOut.", "tab:Mac/Mac|tab:Mac/Tap it.|tab:Mac/item:1/Go.|Out."},
		{"<Note>It is hot.</Note>\n\n<Warning>\nIt burns.</Warning>\n\nOut.", "admonition:note/It is hot.|admonition:warning/It burns.|Out."},
		{"Type <your name> and <Enter>.", "Type <your name> and <Enter>."},
		// Marks within a line.
		{"Add ~~salt~~ sugar for 5~10 or 20~30 min.", "Add sugar for 5~10 or 20~30 min."},
		{"Tea wakes.[^a]\n\n[^a]: So does coffee.\n[^b]: Unused.", "Tea wakes.|footnote/So does coffee.|footnote/Unused."},
		{"[[Ice]] and [[Water#Boiling|steam]] ![[a.png]] are ==wet== if a==b or c == d. ^ab12cd", "Ice and steam are wet if a==b or c == d."},
		{"Stir {: .x} it ![a](b.png){ width=3 } in the set {a} {#id}", "Stir it in the set {a}"},
		{"Pay $5 or $6. Keep $x^2$ at $95^\\circ C$. Run `echo $a$ {: x}` and `f()`.", "Pay $5 or $6. Keep at 95°C. Run echo $a$ {: x} and f()."},
		{"A.\n$$\nx = 1\n- y\n\n$$\nB.", "A.|B."},
		{"It is 2 ** 3, `&lt;`, \\&amp; and &lt; at <https://a.example/b>.", "It is 2 ** 3, &lt;, &amp; and < at https://a.example/b."},
		{"**Note: **see it.\n\nIn src/**/a.\n\nIt is 2**3.", "Note: see it.|In src/**/a.|It is 2**3."},
		// Comments.
		{"A %%no%% b.\n\n%%\none\n\ntwo\n%%\n<!-- three -->\n\n[//]: # (four)\n\nC {/* five */} is 5%% or 6%%.", "A b.|C is 5%% or 6%%.|1//no|3//one two|8//three|10//four|12//five"},
		// Lists and code.
		{"3. A.\n7. B:\n\n   ```Bash title=x\n   echo $a $b$\n   ```", "item:3/A.|item:7/B:|item:7/<bash>echo $a $b$"},
		{"a) One.\nb) Two\nmore.\n   i. In.\n   ii. Too.\n\nA. Smith wrote it.", "item:a/One.|item:b/Two more.|item:b/item:i/In.|item:b/item:ii/Too.|A. Smith wrote it."},
		{"Do this:\n2. Go.\n\n**3.** Stop.\n\n• Rest.\n\nIt was in\n999. Then not.", "Do this:|item:2/Go.|item:3/Stop.|item/Rest.|It was in 999. Then not."},
		{"Step 1: Go.\n**Step 2:** Stop.", "Step 1: Go.|Step 2: Stop."},
	} {
		if got := sketch(t, c[0], prose.Markdown); got != c[1] {
			t.Errorf("%q\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestLayoutOfHTML(t *testing.T) {
	for _, c := range [][2]string{
		{`<h2>Set up<a href="#a">#</a></h2><h2>C#</h2>`, "Set up|C#"},
		{"<p>Loosen it.</p><footer>Wear gloves.</footer>", "Loosen it.|Wear gloves."},
		{`<ol start=4><li>Go:<div class="highlight-sh"><pre>a &amp;&amp; $b$<br>c</pre></div><li value=9>Stop.<ol type=a><li>Now.</ol></ol>`, "item:4/Go:|item:4/<sh>a && $b$\nc|item:9/Stop.|item:9/item:a/Now."},
		{`<div class="admonition warning"><p class="admonition-title">Hot</p><p>See <a class="reference external">this</a>.</div><!-- x -->`, "admonition:warning/Hot|admonition:warning/See this.|1//x"},
		{`<ul><li role=tab>Mac<li role=tab>PC</ul><div role=tabpanel>Tap.</div><div role=tabpanel hidden>Click.</div>`, "tab:Mac/Mac|tab:Mac/Tap.|tab:PC/PC|tab:PC/Click."},
	} {
		if got := sketch(t, c[0], prose.HTML); got != c[1] {
			t.Errorf("%q\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestLayoutOfPlainText(t *testing.T) {
	for _, c := range [][2]string{
		{"1. Build it:\n\n       make -j4\n\n   (a) Wait.\nStep 2: Run it.\n$ ./run $a$\nok\n\nIt is dear.\n$ 5 a day.", "item:1/Build it:|item:1/<>make -j4|item:1/item:a/Wait.|item:2/Run it.|item:2/<>$ ./run $a$\nok|It is dear. $ 5 a day."},
		{"He said the following words:\n\n    all is well in the end.", "He said the following words:|all is well in the end."},
	} {
		if got := sketch(t, c[0], prose.Plain); got != c[1] {
			t.Errorf("%q\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestStyledRuns(t *testing.T) {
	d, _ := prose.Read(textfile.File{Text: "Run make,  then\n`make  all` in **the [café](x)**."}, prose.Markdown)
	got := ""
	for _, s := range d.Blocks[0].Spans {
		got += fmt.Sprintf("%s=%s|", s.Style, d.Blocks[0].Text[s.From:s.To])
	}
	if got != "code=make all|link=café|bold=the café|" {
		t.Error(got)
	}
}
