package vocab

// What WordNet says.
var (
	Sense       = define("sense", "a word, one of its meanings, and that meaning's rank within its part of speech", "Word", "Synset", "Rank")
	TagCount    = define("tag_count", "how often a word had this meaning in WordNet's corpus, if ever", "Word", "Synset", "Count")
	UsualSense  = define("usual_sense", "how usual a meaning is for a word, by its count and rank: 1 for the commonest", "Word", "Synset", "Usual")
	SynsetPOS   = define("part_of_speech", "noun, verb, adjective or adverb", "Synset", "Part")
	Irregular   = define("irregular", "an irregular form and its base", "Form", "Word")
	Hypernym    = define("hypernym", "a synset and the next more general one", "Synset", "General")
	InstanceOf  = define("instance_of", "a named thing and its class; also a hypernym", "Synset", "Class")
	Similar     = define("similar", "two adjectives of close meaning, both ways", "Synset", "Other")
	Attribute   = define("attribute", "a noun and an adjective that is one of its values", "Noun", "Adjective")
	PartOf      = define("part_of", "a part and its whole", "Part", "Whole")
	SubstanceOf = define("substance_of", "a substance and what is made of it", "Substance", "Whole")
	MemberOf    = define("member_of", "a member and its group", "Member", "Group")
	VerbEntails = define("verb_entails", "to do the first is to do the second too", "Synset", "Entailed")
	VerbCauses  = define("verb_causes", "to do the first brings the second about", "Synset", "Effect")
	Derivation  = define("derivation", "two words of one root in different parts of speech", "Word", "Other")
	Pertainym   = define("pertainym", "an adjective or adverb and the word that it refers to", "Word", "Base")
	Antonym     = define("antonym", "two words of opposite meaning", "Word", "Opposite")
	UsualLink   = define("usual_link", "how usual the meaning is in which a word has a derivation, pertainym or antonym", "Word", "Other", "Usual")
)

// What a document says about words.
var (
	StatedKind    = define("stated_kind", "a word or compound, and what a document says it is a kind of", "Word", "General")
	StatedSynonym = define("stated_synonym", "a word or compound, and another name that a document gives it", "Word", "Other")
)

// What CoreLex says.
var (
	BasicType     = define("basic_type", "one of CoreLex's 39 types and what its code stands for", "Type", "Meaning")
	SynsetType    = define("synset_type", "the CoreLex type of one meaning of a noun", "Synset", "Type")
	PolysemyClass = define("polysemy_class", "a noun with several CoreLex types, and those types as one name", "Word", "Class")
)

// What VerbNet says.
var (
	ClassMember       = define("class_member", "a VerbNet class or subclass and a verb that it lists", "Class", "Verb")
	ClassSense        = define("class_sense", "a VerbNet class and a WordNet meaning of one of its verbs", "Class", "Synset")
	Subclass          = define("subclass", "a VerbNet subclass and its parent", "Class", "Parent")
	ClassRole         = define("class_role", "a thematic role of a class, its own or inherited", "Class", "Role")
	Restriction       = define("restriction", "what may fill a role, such as '+animate | +organization'", "Class", "Role", "Restriction")
	ClassFrame        = define("class_frame", "a VerbNet frame of a class, its own or inherited", "Class", "Frame")
	FramePattern      = define("frame_pattern", "the shape of a VerbNet frame, such as 'NP V NP'", "Frame", "Pattern")
	FrameSyntax       = define("frame_syntax", "the roles of a VerbNet frame in order, such as 'agent V patient'", "Frame", "Syntax")
	FramePredicate    = define("frame_predicate", "one statement of what a VerbNet frame means", "Frame", "Predicate")
	PredicateName     = define("predicate_name", "the name of a VerbNet frame's predicate, such as together", "Predicate", "Name")
	PredicatePhase    = define("predicate_phase", "when a VerbNet frame's predicate applies: start, during, end or result", "Predicate", "Phase")
	PredicateTruth    = define("predicate_truth", "false if a VerbNet frame's predicate is negated, else true", "Predicate", "Truth")
	PredicateArgument = define("predicate_argument", "the roles and constants of a VerbNet frame's predicate, numbered from 1", "Predicate", "Number", "Role")
)

var lexicon = []*Predicate{
	Sense, TagCount, UsualSense, SynsetPOS, Irregular, Hypernym, InstanceOf, Similar, Attribute, PartOf, SubstanceOf, MemberOf,
	VerbEntails, VerbCauses, Derivation, Pertainym, Antonym, UsualLink,
	StatedKind, StatedSynonym,
	BasicType, SynsetType, PolysemyClass,
	ClassMember, ClassSense, Subclass, ClassRole, Restriction, ClassFrame, FramePattern, FrameSyntax,
	FramePredicate, PredicateName, PredicatePhase, PredicateTruth, PredicateArgument,
}
