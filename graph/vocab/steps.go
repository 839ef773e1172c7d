package vocab

// The steps of a procedure. A step, a warning and a listed item each have text, file and line.
var (
	StepOf          = define("step", "a step, and the name of its task", "Step", "Task")
	StepNumber      = define("step_number", `the author's number for a step, or else a counted one: "2.1" stands below "2"`, "Step", "Number")
	StepOrder       = define("step_order", "a step's place among those of its file, from 1", "Step", "Place")
	StepUnder       = define("step_under", "any heading above a step or goal that leads in to it, and the step's place there, from 1", "Step", "Task", "Place")
	StepParent      = define("step_parent", "a sub-step, and the step that it is part of", "Step", "Above")
	StepThen        = define("step_then", "a step, and one that a reader does right after it: one for each branch", "Step", "Next")
	StepBranch      = define("step_branch", "a step that is done in only one branch of a choice, and that branch's name", "Step", "Choice", "Branch")
	StepSentence    = define("step_sentence", "a sentence of a step's text", "Step", "Sentence")
	StepUnit        = define("step_unit", "the discourse unit that holds a step's first instruction", "Step", "Unit")
	StepCommand     = define("step_command", "a command that a step runs", "Step", "Command")
	StepCommandAt   = define("step_command_place", "such a command, and its place among those of the step, from 1", "Step", "Command", "Place")
	StepCommandTab  = define("step_command_tab", "such a command that is for only one of the tabs below the step", "Step", "Command", "Tab")
	CommandLine     = define("command_line", "the line on which a block of a step's commands starts", "Step", "Line")
	StepGoal        = define("step_goal", "what a step is for", "Step", "Goal")
	StepCondition   = define("step_condition", "what decides whether a step is done", "Step", "Condition")
	StepNote        = define("step_note", "the text of a note on a step", "Step", "Note")
	StepReason      = define("step_reason", "the name of the rule by which a text is a step", "Step", "Reason")
	StepWarning     = define("step_warning", "a step, and a warning in it or beside it", "Step", "Warning")
	WarningSentence = define("warning_sentence", "a sentence of a warning", "Warning", "Sentence")
	Listed          = define("listed", "an entry in a list of what a procedure needs: a tool, ingredient, part or prerequisite", "Item", "Kind")
	ListedSentence  = define("listed_sentence", "a sentence of such an entry", "Item", "Sentence")
	CodeLine        = define("code_line", "a sentence, and a line of a block of code right after it, numbered from 1", "Sentence", "Number", "Text")
	CellRow         = define("cell_row", "a sentence in a table, and the first sentence of its row", "Sentence", "First")
	CellHead        = define("cell_head", "a sentence in a table, and the one at the head of its column", "Sentence", "Head")
	Comment         = define("file_comment", "a comment in a text, which its readers do not see", "File", "Line", "Text")
	CommentAlone    = define("comment_alone", "a line on which no word stands before a comment", "File", "Line")
	StepsRead       = define("steps_read", "a text that was searched for steps", "File")
)

// Steps lists those predicates.
var Steps = []*Predicate{
	StepOf, StepNumber, StepOrder, StepUnder, StepParent, StepThen, StepBranch, StepSentence, StepUnit, StepCommand, StepCommandAt, StepCommandTab, StepGoal,
	StepCondition, StepNote, StepReason, StepWarning, WarningSentence, Listed, ListedSentence, CodeLine, CommandLine, Comment, CommentAlone, StepsRead,
	CellRow, CellHead,
}

// What the rules that find steps are given. These facts are never stored.
// The parts of a page are numbered in the order of reading, and the tokens of a sentence from 1.
var (
	PagePart = define("page_part", "a part of the page: section, list, item, admonition, quote, tab, details, footnote, table, row, "+
		"heading, title (of a box), paragraph, cell, code or sentence", "Part", "Kind")
	PageIn      = define("page_in", "a part, and the one right around it", "Part", "Around")
	PageAfter   = define("page_after", "a part, and the one before it within the same part", "Part", "Before")
	PageNext    = define("page_next", "a sentence or block of code, and the next one in the file", "Leaf", "Next")
	PageNumber  = define("page_number", `an item or section with a number: step if it says "Step 3", else plain`, "Part", "Style")
	PageLabel   = define("page_label", "an admonition's kind; header for the first row of a table; continued for a list that does not start at 1; resumed for a section of a long text that began earlier", "Part", "Label")
	Token       = define("token", "a word or mark in lower case, with its Penn Treebank tag", "Sentence", "Place", "Word", "Tag")
	TokenHead   = define("token_head", "a token's dependency relation, and the place of its head, which is 0 for the root", "Sentence", "Place", "Relation", "Head")
	TokenStyle  = define("token_style", "a token that is set as bold, code or link, or is capitalised", "Sentence", "Place", "Style")
	TokenCount  = define("token_count", "the number of a sentence's tokens", "Sentence", "Count")
	Topic       = define("topic", "the base form of a noun or verb of a sentence", "Sentence", "Word")
	VerbShare   = define("verb_share", "a word that is the base form of a verb, and the share of its uses in WordNet that are verbs", "Word", "Share")
	Clause      = define("clause", "the first and last token of a discourse unit, and its mood", "Sentence", "From", "To", "Mood")
	ClauseLink  = define("clause_link", "a rhetorical link within a sentence, by the first tokens of its two units", "Sentence", "Head", "Tail", "Relation")
	CodeIn      = define("code_language", "the language that a block of code is marked with, or none", "Code", "Language")
	CodeShape   = define("code_shape", "how a block of code starts: prompt, call (a word and its arguments), assignment, or other", "Code", "Shape")
	CodeProgram = define("code_program", "the first word of a block of code, after any prompt and comments", "Code", "Word")
)

// Page lists those predicates.
var Page = []*Predicate{
	PagePart, PageIn, PageAfter, PageNext, PageNumber, PageLabel, Token, TokenHead, TokenStyle, TokenCount, Topic, VerbShare,
	Clause, ClauseLink, CodeIn, CodeShape, CodeProgram,
}
