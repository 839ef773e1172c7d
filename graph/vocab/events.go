package vocab

// The events found in a text. Their predicates follow by rule from the frame and the arguments.
var (
	Event         = define("event", "a sentence, frame, question or discourse unit, and an event in it", "Owner", "Event")
	EventVerb     = define("event_verb", "the verb of an event, in its base form", "Event", "Verb")
	EventSubclass = define("event_subclass", "the VerbNet class or subclass that lists the event's verb", "Event", "Class")
	EventFrame    = define("event_frame", "the VerbNet frame that suits an event", "Event", "Frame")
	EventArgument = define("event_argument", "the head word that fills a thematic role of an event", "Event", "Role", "Word")
	EventPart     = define("event_part", "a word for one part of a plural role, such as patient_i", "Event", "Part", "Word")
	EventBorrowed = define("event_borrowed", "an event whose verb VerbNet lacks, and the verb that lent its class", "Event", "Lender")
	EventMark     = define("event_mark", "negated if the text denies the event; copula or nominal if no full verb names it", "Event", "Mark")
	UsualType     = define("usual_type", "the CoreLex types of the common meanings of a word that fills a role", "Word", "Type")
)

var events = []*Predicate{Event, EventVerb, EventSubclass, EventFrame, EventArgument, EventPart, EventBorrowed, EventMark, UsualType, ThingAction, ThingResult, Untracked}
