package vocab

// Where a piece of text stands.
var (
	Text = define("text", "the wording of a sentence, frame or discourse unit", "Node", "Text")
	File = define("file", "the file that a sentence, frame or discourse unit came from", "Node", "File")
	Line = define("line", "the line on which a sentence, frame or discourse unit starts", "Node", "Line")
)

var texts = []*Predicate{Text, File, Line}
