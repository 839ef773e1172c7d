package vocab

// What holds after each step. A step here is a step of a procedure, a list item or, in running text, a sentence.
var (
	ThingAction = define("thing_action", "what a step does to a thing: create, move, change or destroy, with its place before and after, and its state; "+
		"? is an unknown place, and - says that the thing does not exist", "Step", "Thing", "Action", "Before", "After", "State")
	ThingResult = define("thing_result", "a state that a verb of a sentence gives a thing (true) or takes from it (false)",
		"Sentence", "Verb", "Thing", "State", "Value", "Truth")
	Untracked = define("untracked", "a sentence of a long running text, whose changes are not stored but found when a rule asks for them", "Sentence")
)

// Tracked lists those predicates.
var Tracked = []*Predicate{ThingAction, ThingResult}

// What the rules that track things are given, beside the mentions and actions of each sentence. These facts are never stored.
// A word is known by its place, as reading_order/2 counts it.
var (
	StoryStep   = define("story_step", "a step, its place in the text from 1, and the paragraph or procedure that it is in", "Step", "Order", "Scene")
	StoryWord   = define("story_word", "a word or mark of the step at some place in the text, in its base form, with its Penn Treebank tag", "Order", "Place", "Word", "Tag")
	WordHead    = define("word_head", "a word, its dependency relation and its head", "Place", "Relation", "Head")
	WordPart    = define("word_part", "a word, its part in a clause (subject, object, complement or a preposition) and the verb, by the parse", "Place", "Part", "Verb")
	WordRole    = define("word_role", "a word, its thematic role and the verb", "Place", "Role", "Verb")
	WordEvent   = define("word_event", "a word that names an event, its verb, its VerbNet class, and verb, copula, nominal or denied", "Place", "Verb", "Class", "Kind")
	WordSaid    = define("word_said", "a verb, a predicate of its VerbNet frame, and the word in a numbered argument", "Verb", "Phase", "Name", "Truth", "Number", "Place")
	WordName    = define("word_name", "the last word of a noun phrase, and a name for it: whole, nouns (without adjectives) or head", "Place", "Form", "Name")
	VerbWritten = define("verb_written", "a verb as it is written, in lower case", "Place", "Word")
	WordWritten = define("word_written", "the last word of a noun phrase, and that phrase as it is written", "Place", "Text")
	GivenThing  = define("given_thing", "a thing that the user asks about, and the base form of the main word of one of its names", "Thing", "Word")
	GivenAt     = define("given_at", "a word that names such a thing: whole, by its head, by another part, or shadowed by a longer name", "Thing", "Place", "How")
	GivenPhase  = define("given_phase", "in training, the true phase of a thing at a step", "Thing", "Order", "Phase")
)

// Story lists those predicates.
var Story = []*Predicate{
	StoryStep, StoryWord, WordHead, WordPart, WordRole, WordEvent, WordSaid, WordName, VerbWritten, WordWritten, GivenThing, GivenAt, GivenPhase,
}
