package vocab

// What is known about processes.
var (
	Alias      = define("alias", "a name of a process", "Process", "Name")
	AliasKey   = define("alias_key", "a name of a process without its endings, articles and spaces", "Process", "Key")
	KindOf     = define("kind_of", "a process and a more general one", "Process", "General")
	Opposite   = define("opposite", "two processes that run in opposite directions", "Process", "Other")
	Frame      = define("frame", "a sentence that defines, shows or mentions a process", "Process", "Frame")
	Definition = define("definition", "a frame that says what the process is", "Process", "Frame")
	Example    = define("example", "a frame that shows an instance of the process", "Process", "Frame")
	Filler     = define("frame_filler", "the words that fill a role in a frame", "Frame", "Role", "Text")
	Mentions   = define("mentions", "a content word of a frame, in its base form", "Frame", "Word")
	Stage      = define("stage", "the stages of a cycle or sequence, numbered from 1", "Process", "Number", "Stage")
	StageName  = define("stage_name", "a name of a stage", "Stage", "Name")
)

// Step is the rhetorical link that also joins the stages of a process.
var Step = define("step1:step2", "a step or stage, and the one that follows it", "Earlier", "Later")

var processes = []*Predicate{Alias, AliasKey, KindOf, Opposite, Frame, Definition, Example, Filler, Mentions, Stage, StageName, Step}
