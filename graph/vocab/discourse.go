package vocab

// The units of a text and the links between them. A link runs from its head: the goal, the condition, the earlier step.
var (
	Unit         = define("unit", "a discourse unit, and its place in its file from 1", "Unit", "Number")
	UnitMood     = define("unit_mood", "the form of a unit's verb: imperative, present, past, infinitive, fragment and so on", "Unit", "Mood")
	UnitSentence = define("unit_sentence", "a unit, and the sentence that it is part of", "Unit", "Sentence")
	UnitHeading  = define("unit_heading", "a unit, and the heading right above it", "Unit", "Heading")
	UnitItem     = define("unit_item", "the main unit of an item in a numbered list", "Unit")
	Link         = define("link", "a rhetorical link; Nucleus is head, tail or both", "Head", "Tail", "Relation", "Nucleus", "Confidence", "Rule")
	Goal         = define("goal:act", "a goal, and the action that serves it", "Goal", "Act")
	Criterion    = define("criterion:act", "a condition, and the action that depends on it", "Criterion", "Act")
	Circumstance = define("circumstance:situation", "the time or setting, and what happens in it", "Circumstance", "Situation")
	Before       = define("before:after", "two events whose order a circumstance states", "Before", "After")
)

var discourse = []*Predicate{Unit, UnitMood, UnitSentence, UnitHeading, UnitItem, Link, Goal, Criterion, Circumstance, Before}

// What a labelling program is given. These facts are never stored.
var (
	Pair    = define("pair", "two units to label, in the order of the text", "First", "Second")
	Wanted  = define("wanted", "a relation that --only names", "Relation")
	Setting = define("setting", "alone for a row of a table; in a text, first or second for the unit that the other hangs from", "First", "Second", "Setting")
	Layout  = define("layout", "what joins two units on the page: heading, lead_in, list, numbered, bulleted, commands, sections or subsection", "First", "Second", "Layout")

	Opens       = define("opens", "a unit's first word", "Unit", "Word")
	OpensWith   = define("opens_with", "a unit's first two words", "Unit", "Words")
	OpeningTag  = define("opening_tag", "the Penn Treebank tag of a unit's first word", "Unit", "Tag")
	OpeningTags = define("opening_tags", "the tags of a unit's first two words", "Unit", "Tags")
	Closes      = define("closes", "a unit's last token", "Unit", "Token")
	ClosingTag  = define("closing_tag", "the tag of a unit's last token", "Unit", "Tag")
	HasWord     = define("has_word", "a word or mark of a unit, in its base form", "Unit", "Word")
	MainWord    = define("main_word", "the word that governs a unit, in its base form", "Unit", "Word")
	MainTag     = define("main_tag", "the tag of the main word", "Unit", "Tag")
	MainField   = define("main_field", "WordNet's field for the main word, such as 'verb.motion'", "Unit", "Field")
	MainHas     = define("main_has", "the dependency relation of a word under the main word", "Unit", "Dependency")
	Modifier    = define("modifier", "an adverb, auxiliary or conjunction of the main word", "Unit", "Word")
	Marker      = define("marker", "the words that introduce the main word, such as 'so that'", "Unit", "Words")
	Mood        = define("mood", "imperative, question, present, past, modal, infinitive, gerund, participle or fragment", "Unit", "Mood")
	Subject     = define("subject", "the pronoun that is a unit's subject, or noun, name or none", "Unit", "Subject")
	Size        = define("size", "tiny (1 or 2 words), short (to 5), medium (to 12) or long", "Unit", "Size")
	Trait       = define("trait", "capitalised, starts_sentence, ends_sentence, bracketed, dated, acronym, negated or verbless", "Unit", "Trait")

	LastWord   = define("last_word", "a unit's last word, in its base form", "Unit", "Word")
	LastField  = define("last_field", "WordNet's field for that word", "Unit", "Field")
	LastPhrase = define("last_phrase", "definite, indefinite, owned, ranked or bare if that word is a noun; else name, pronoun, number, verb, adjective, adverb or preposition", "Unit", "Kind")
	LastRole   = define("last_role", "the dependency relation of that word", "Unit", "Dependency")
	LastVerb   = define("last_verb", "a unit's last verb, in its base form", "Unit", "Word")

	Attaches   = define("attaches", "the dependency relation by which a unit hangs from a word of another", "Unit", "Other", "Dependency")
	AnchorWord = define("anchor_word", "the word of the other unit that a unit hangs from", "Unit", "Other", "Word")
	AnchorTag  = define("anchor_tag", "the universal tag of that word", "Unit", "Other", "Tag")
	Spacing    = define("spacing", "one_sentence or two_sentences; also apart, if other units stand between", "First", "Second", "Spacing")
	Overlap    = define("overlap", "how many of the shorter unit's content words the other has: none, some, most or all", "First", "Second", "Share")
	Same       = define("same", "what two units have in common: opening, main_word, main_tag, subject, mood, size, or a thing that their sentences name", "First", "Second", "What")

	SentenceOpens  = define("sentence_opens", "the first token of a unit's sentence", "Unit", "Token")
	SentenceCloses = define("sentence_closes", "the last token of that sentence", "Unit", "Token")
	LinkPlace      = define("link_place", "where a link stands in its tree, such as next_sentence, leaf or outermost", "First", "Second", "Place")
	Around         = define("around", "the kind of text around a link: story, commands, talk, fragments or exposition", "First", "Second", "Kind")

	VerbKind       = define("verb_kind", "the VerbNet class of a unit's main event", "Unit", "Class")
	Asserts        = define("asserts", "a VerbNet predicate that holds at a phase of a unit's main event", "Unit", "Phase", "Predicate")
	Denies         = define("denies", "a VerbNet predicate that does not hold at a phase of that event", "Unit", "Phase", "Predicate")
	HasRole        = define("has_role", "a thematic role that is filled in that event", "Unit", "Role")
	RoleType       = define("role_type", "a CoreLex type of the word that fills a role", "Unit", "Role", "Type")
	RoleFiller     = define("role_filler", "the pronoun that fills a role, or name, noun, clause, or understood from another unit", "Unit", "Role", "Filler")
	Actor          = define("actor", "the same for the event's first participant, or reader for a command", "Unit", "Filler")
	SharedState    = define("shared_state", "a VerbNet predicate that holds, at a phase of a unit's event, of a role whose thing the other unit shares", "Unit", "Other", "Role", "Phase", "Predicate")
	SharedPhrase   = define("shared_phrase", "one phrase fills a role in both events; its filler in the second", "First", "Second", "Filler")
	SharedArgument = define("shared_argument", "the roles that one thing fills in the main events of two units", "First", "Second", "FirstRole", "SecondRole")
)

// The cues that rules are learned from.
var (
	SurfaceCues = []*Predicate{
		Opens, OpensWith, OpeningTag, OpeningTags, Closes, ClosingTag, HasWord, MainWord, MainTag, MainField, MainHas,
		Modifier, Marker, Mood, Subject, Size, Trait, Attaches, AnchorWord, AnchorTag, Spacing, Overlap, Same,
		LastWord, LastField, LastPhrase, LastRole, LastVerb, SentenceOpens, SentenceCloses, LinkPlace, Around,
	}
	VerbCues = []*Predicate{VerbKind, Asserts, Denies, HasRole, RoleType, RoleFiller, Actor, SharedArgument, SharedPhrase}
)
