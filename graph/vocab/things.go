package vocab

import "slices"

// The things that a text mentions, and what it does to them. An owner is a sentence, or a step for its commands.
var (
	Action         = define("action", "a use of a verb, with any particle; the node is that of its event, if it has one", "Owner", "Action", "Verb")
	ActionMood     = define("action_mood", "command, statement, condition, purpose, manner, later (before serving) or denied", "Action", "Mood")
	ActionAdverb   = define("action_adverb", "an adverb of an action, such as again", "Action", "Word")
	Mention        = define("mention", "a noun phrase, a pronoun or a name in a command, and the base form of its main word", "Owner", "Mention", "Word")
	MentionPhrase  = define("mention_phrase", "a mention as it is written", "Mention", "Text")
	MentionForm    = define("mention_form", "definite, indefinite, bare, measured, fresh (another bowl), partial (the rest), pronoun or literal (in a command)", "Mention", "Form")
	MentionKind    = define("mention_kind", "food, substance, container, appliance, tool, artifact, natural, person, place, measure, abstract or unknown, by WordNet", "Mention", "Kind")
	MentionRole    = define("mention_role", "what a mention is to an action: subject, object or a preposition", "Mention", "Action", "Role")
	MentionEvent   = define("mention_event", "the thematic role that a mention fills in an event", "Mention", "Event", "Role")
	MentionTrait   = define("mention_trait", "an adjective or a further noun of a mention: olive in 'the olive oil'", "Mention", "Word")
	MentionState   = define("mention_state", "the verb of a mention's participle: melt in 'the melted butter'", "Mention", "Verb")
	MentionAmount  = define("mention_amount", "how much a mention names, as it is written, and the unit or none", "Mention", "Amount", "Unit")
	MentionPart    = define("mention_part", "the two mentions of 'the bottom of the dish'", "Part", "Whole")
	ReadingOrder   = define("reading_order", "the place of an action or mention among those of its file", "Node", "Place")
	NounKind       = define("noun_kind", "a mentioned noun, and another name of it or of a kind that it belongs to, by WordNet", "Word", "General")
	StepReferredTo = define("step_reference", "a step's number in a sentence; Use is source in 'the broth from step 2', and else other", "Sentence", "Number", "Use")
)

// Guide lists what the needs, the findings and the changes of a text's steps are read from.
var Guide = slices.Concat(texts, Steps, things, []*Predicate{ThingAction})

var things = []*Predicate{
	Action, ActionMood, ActionAdverb, Mention, MentionPhrase, MentionForm, MentionKind, MentionRole, MentionEvent, MentionTrait,
	MentionState, MentionAmount, MentionPart, ReadingOrder, NounKind, StepReferredTo,
}
