// Package dialect extends goldmark to Markdown as people write it for GitHub, MkDocs, Docusaurus, Obsidian, Hugo and Jekyll.
// No file says which dialect it is in, so one parser reads them all, and each mark is taken only in its exact form.
package dialect

import (
	"regexp"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Parse returns the tree of a text. Beside goldmark's own nodes it holds those of this package.
func Parse(source []byte) ast.Node {
	// A lower number is tried first. Goldmark has lists at 300, HTML blocks at 900, links at 200 and inline HTML at 400.
	p := goldmark.New(goldmark.WithExtensions(extension.Table, extension.DefinitionList, extension.TaskList)).Parser()
	ahead := &lookahead{source: source, searches: map[string]search{}}
	p.AddOptions(
		parser.WithBlockParsers(
			util.Prioritized(unseenParser{ahead: ahead}, 10),
			util.Prioritized(containerParser{ahead: ahead}, 20),
			util.Prioritized(calloutParser{}, 30),
			util.Prioritized(itemParser{}, 450),
			util.Prioritized(tagLineParser{applies: ahead.next(` markdown="`, 0) >= 0 || ahead.next(" markdown>", 0) >= 0}, 890),
			// Without the extension's transformer, which drops a footnote that nothing refers to.
			util.Prioritized(extension.NewFootnoteBlockParser(), 990),
			util.Prioritized(stepParagraphParser{parser.NewParagraphParser()}, 995),
		),
		parser.WithInlineParsers(
			util.Prioritized(extension.NewFootnoteParser(), 101),
			util.Prioritized(inlineParser{ahead}, 150),
			util.Prioritized(pairParser{}, 500),
		),
	)
	return p.Parse(text.NewReader(source))
}

var (
	kindContainer = ast.NewNodeKind("Container")
	kindCallout   = ast.NewNodeKind("Callout")
	kindItem      = ast.NewNodeKind("Item")
	kindUnseen    = ast.NewNodeKind("Unseen")
	kindInline    = ast.NewNodeKind("Inline")
)

// block is what this package's block nodes share.
type block struct{ ast.BaseBlock }

// Dump is goldmark's aid to debugging, which is not used.
func (*block) Dump([]byte, int) {}

// blockParser has the usual answers of a parser.BlockParser.
type blockParser struct{}

func (blockParser) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (blockParser) Close(ast.Node, text.Reader, parser.Context)                 {}
func (blockParser) CanInterruptParagraph() bool                                 { return true }
func (blockParser) CanAcceptIndentedLine() bool                                 { return false }

var patterns = sync.OnceValue(func() (p struct {
	indented, fenced, shortcode, attribute, callout        *regexp.Regexp
	matterKey, title, module, item, step                   *regexp.Regexp
	attributes, wikilink, spacedImage, blockName, formulas *regexp.Regexp
	directive, keys, script                                *regexp.Regexp
}) {
	p.indented = regexp.MustCompile(`^(?:(?:!!!|\?\?\?\+?) *([\pL][\w-]*)?(?:(?: +[\w-]+)* +["“'](.*)["”']| +(.*))?|===[+!]* +["“'](.*)["”'])$`)
	p.fenced = regexp.MustCompile(`^(:{3,}|/{3,}) *(?:\{\.?([\w-]+)[^}]*\}|([\pL][\w-]*))(?:\[(.*)\](?:\{.*\})?|\{.*\}| *\|? *(.*))$`)
	p.shortcode = regexp.MustCompile(`^(\{\{[<%]|\{%-?) *([\w-]+)((?:[^{}]*))[>%]\}\}?$`)
	p.attribute = regexp.MustCompile(`(?:([\w-]+)=\{?)?(?:"([^"]*)"|'([^']*)')`)
	p.callout = regexp.MustCompile(`^\[!([\w-]+)(?:\|[^\]]*)?\][+-]? *`)
	p.matterKey = regexp.MustCompile(`^(?:\s*#.*\n|\s*\n)*(?:["']?[\w -]+["']? *[:=](?:\s|$)|\[[\w.]+\]|[\w-]+=|$)`)
	p.title = regexp.MustCompile(`(?m)^title *[:=] *["']?([^>|\s"'].*?)["']? *$`)
	p.module = regexp.MustCompile(`^(?:import (?:.* from ['"].*['"];?|['"].*['"];?|(?:\w+, )?\{[^}]*)$|export (?:const|let|var|function|default) [\w{(])`)
	// MkDocs shows neither the definition of an abbreviation, *[HTML]: ..., nor the line that includes a file.
	p.directive = regexp.MustCompile(`^(?:\*\[[^\]]+\] ?:|-+8<-+ +["'])`)
	p.keys = regexp.MustCompile(`^\+\+((?:[\w-]+|"[^"+\n]+")(?:\+(?:[\w-]+|"[^"+\n]+"))*)\+\+`)
	p.script = regexp.MustCompile(`^(?:~([\pL\d+-]{1,12})~|\^([\pL\d+-]{1,12})\^)`)
	p.item = regexp.MustCompile(`^(?:([•◦▪‣●]) ?|(\(?)([a-zA-Z]|[ivx]{2,4}|\d{1,3})(\)|\\?\.)(?:[ \t]+|(\p{Lu}\p{Ll}))|\*\*(\d{1,3})[.)]\*\* )`)
	p.step = regexp.MustCompile(`^(?:\*\*|__)?S(?:tep|TEP) \d+(?:\*\*|__)? ?[:.)–—-]`)
	const attribute = `(?:[#.][a-zA-Z][\w:.-]*|[\w-]+=(?:"[^"]*"|'[^']*'|[\w%.-]+))`
	p.attributes = regexp.MustCompile(`^\{(?::[^{}\n]*|%[^{}\n]*%|\{[<%][^{}\n]*[>%]\}|( *` + attribute + `(?: +` + attribute + `)* *))\}`)
	p.wikilink = regexp.MustCompile(`^(!?)\[\[([^\[\]|\n]+?)(?:\\?\|([^\[\]\n]*))?\]\]`)
	// CommonMark takes an image whose path has a space for text.
	p.spacedImage = regexp.MustCompile(`^!\[[^\]\n]*\]\([^\n"()<]* [^\n"()<]*\.(?i:png|jpe?g|gif|svg)[^\n)]*\)`)
	p.blockName = regexp.MustCompile(`^\^[a-zA-Z0-9-]{4,}\s*$`)
	// Single dollars are as in Pandoc: no space just inside them and no digit after them, so prices stay.
	p.formulas = regexp.MustCompile(`^(?:\$\$(?:[^$\n]|\n[^$\n])+\n?\$\$|\$[^\s$(](?:[^$\n]*[^\s$])?\$\B|` +
		`\\\([^\n]{0,200}?[=^_\\][^\n]{0,200}?\\\)|\\\[[^\]]*[=^_][^\]]*\\\]|` +
		`\\begin\{(?:equation|align|eqnarray|gather)\*?\}(?s:.*?)\\end\{(?:equation|align|eqnarray|gather)\*?\})`)
	return p
})
