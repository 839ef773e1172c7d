package vocab

// What is known about processes.
var (
	Alias      = define("alias", "a name of a process", "Process", "Name")
	Frame      = define("frame", "a sentence that defines or shows a process", "Process", "Frame")
	Filler     = define("filler", "the words that fill a role in a frame", "Frame", "Role", "Text")
	Definition = define("definition", "a frame that says what the process is", "Process", "Frame")
)

var processes = []*Predicate{Alias, Frame, Filler, Definition}
