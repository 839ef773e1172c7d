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

// What an entry states outright. Things are strings, and an end that is not given is "".
var (
	ProcessNeeds   = define("process_needs", "what a process uses or cannot do without", "Process", "Thing")
	ProcessMakes   = define("process_makes", "what a process brings into being", "Process", "Thing")
	ProcessChanges = define("process_changes", "a thing whose state or form a process changes", "Process", "Thing", "From", "To")
	ProcessMoves   = define("process_moves", "a thing that a process moves", "Process", "Thing", "From", "To")
	ProcessRate    = define("process_rate", "what speeds (1) or slows (-1) a process", "Process", "Factor", "Sign")
	ProcessCauses  = define("process_causes", "what a process causes (1) or prevents (-1)", "Process", "Effect", "Sign")
	Law            = define("law", "more of the cause gives more (1) or less (-1) of the effect", "Cause", "Effect", "Sign")
)

// FrameOrigin leads from a mined sentence to its corpus. The frame's own file and line are those of the process file.
var FrameOrigin = define("frame_origin", "where the sentence of a process file was found", "Frame", "File", "Line")

// Which sentences of running text stand under which topic. A heading of more than four content words has neither.
var (
	HeadingWord     = define("heading_word", "a content word of a short heading, in its base form", "Heading", "Word")
	SectionSentence = define("section_sentence", "a short heading, and a sentence anywhere below it", "Heading", "Sentence")
)

// Step is the rhetorical link that also joins the stages of a process.
var Step = define("step1:step2", "a step or stage, and the one that follows it", "Earlier", "Later")

var processes = []*Predicate{
	Alias, AliasKey, KindOf, Opposite, Frame, Definition, Example, Filler, Mentions, Stage, StageName, Step,
	ProcessNeeds, ProcessMakes, ProcessChanges, ProcessMoves, ProcessRate, ProcessCauses, Law, FrameOrigin, HeadingWord, SectionSentence,
}
