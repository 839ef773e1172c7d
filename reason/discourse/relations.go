package discourse

import (
	"slices"
	"strings"

	"procreason/graph/vocab"
)

// Instructional lists the four relations of the paper's set-up.
func Instructional() []string {
	return []string{vocab.Goal.Name, vocab.Step.Name, vocab.Criterion.Name, vocab.Circumstance.Name}
}

// synonym is what corpora call one of the instructional relations: GUM's name, and that of classic RST.
type synonym struct {
	gum, classic string
	relation     *vocab.Predicate
	// satelliteLeads is set if the satellite fills the first half of the relation's name, as a condition does.
	satelliteLeads bool
}

const purposeGoal = "purpose-goal"

var synonyms = []synonym{
	{purposeGoal, "", vocab.Goal, true},
	{"mode-means", "means", vocab.Goal, false},
	{"joint-sequence", "sequence", vocab.Step, false},
	{"contingency-condition", "condition", vocab.Criterion, true},
	{"context-circumstance", "circumstance", vocab.Circumstance, true},
}

// synonymFor looks a name up, without the "-e" by which the RST Discourse Treebank marks an embedded unit.
func synonymFor(name string) (synonym, bool) {
	name = strings.TrimSuffix(name, "-e")
	for _, s := range synonyms {
		if name == s.gum || name == s.classic && name != "" {
			return s, true
		}
	}
	return synonym{}, false
}

// Basis returns the name under which a relation is compared and learned: before:after counts as the circumstance that it refines.
func Basis(relation string) string {
	if relation == vocab.Before.Name {
		return vocab.Circumstance.Name
	}
	if s, ok := synonymFor(relation); ok {
		return s.relation.Name
	}
	return relation
}

// corpusName returns what a tree calls the label. GUM's names have no colon, and they tell a purpose from a means.
func (l Label) corpusName() string {
	givesMeans := l.Relation == vocab.Goal.Name && l.Head == l.Nucleus
	for _, s := range synonyms {
		if Basis(l.Relation) == s.relation.Name && (!givesMeans || !s.satelliteLeads) {
			return s.gum
		}
	}
	return l.Relation
}

// gumClasses are the coarse classes that start the names of GUM's relations.
var gumClasses = []string{
	"adversative", "attribution", "causal", "context", "elaboration", "evaluation", "explanation",
	"joint", "mode", "organization", "purpose", "restatement", "topic",
}

// gumRelations gives the rest of the names that follow a class. A name that is not GUM's is left as it is.
var gumRelations = []string{
	"additional", "antithesis", "attribute", "background", "cause", "comment", "concession", "contrast", "disjunction", "evidence",
	"heading", "justify", "list", "manner", "motivation", "negative", "other", "partial", "phatic", "positive", "preparation",
	"question", "repetition", "result", "solutionhood",
}

// Names reads the names that one annotated file gives its relations.
type Names struct{ classic bool }

// NamesOf notes whether a file's names are those of classic RST. There "purpose" is a goal; here it is the purpose of a thing.
func NamesOf(used []string) Names {
	isClassic := func(name string) bool {
		s, ok := synonymFor(name)
		return ok && strings.HasPrefix(name, s.classic) && s.classic != ""
	}
	isOurs := func(name string) bool { return name == vocab.Goal.Name || name == purposeGoal }
	return Names{slices.ContainsFunc(used, isClassic) && !slices.ContainsFunc(used, isOurs)}
}

// Label returns the label for a name in lower case. The head is empty where the annotation does not tell it.
func (n Names) Label(name string, nucleus Side) Label {
	if n.classic && strings.TrimSuffix(name, "-e") == "purpose" {
		name = purposeGoal
	}
	label := Label{Relation: name, Nucleus: nucleus, Head: nucleus}
	class, rest, _ := strings.Cut(name, "-")
	switch s, isSynonym := synonymFor(name); {
	case isSynonym:
		if label.Relation = s.relation.Name; s.satelliteLeads {
			label.Head = nucleus.Other()
		}
	case name == vocab.Criterion.Name || name == vocab.Circumstance.Name:
		label.Head = nucleus.Other()
	case name == vocab.Goal.Name || name == vocab.Before.Name:
		label.Head = ""
	case slices.Contains(gumClasses, class) && slices.Contains(gumRelations, rest):
		label.Relation = class
	}
	switch nucleus {
	case Both:
		label.Head = First
	case "":
		label.Head = ""
	}
	return label
}
