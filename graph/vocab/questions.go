package vocab

// The question being answered. These facts are held in memory, and its key is never among them.
var (
	Question        = define("question", "the question being answered, and its text without the options, after any passage", "Question", "Stem")
	QuestionStem    = define("question_stem", "the text of the question being answered, without its passage and options", "Question", "Stem")
	Passage         = define("passage", "the text that the question being answered is about", "Question", "Text")
	PassageSentence = define("passage_sentence", "a sentence of that text, numbered from 1", "Question", "Number", "Sentence")
	Asks            = define("asks", "the sentence of the question that does the asking", "Question", "Sentence")
	Option          = define("option", "an option of the question being answered", "Question", "Label", "Text")
	Statement       = define("statement", "the question with one option filled in", "Question", "Label", "Statement")
	TextFiller      = define("text_filler", "the words that fill a role in the question's stem, an option or a statement", "Text", "Role", "Filler")
	TextArgument    = define("text_argument", "the word that fills a role of a verb's frame in the stem or in an option", "Text", "Frame", "Role", "Word")
	Ranked          = define("ranked", "a process that a question without options may describe, and its score; only the rule file open is given it", "Question", "Process", "Score")
)

// Asked lists the predicates that describe a question.
var Asked = []*Predicate{Question, QuestionStem, Passage, PassageSentence, Asks, Option, Statement, TextFiller, TextArgument, Ranked}
