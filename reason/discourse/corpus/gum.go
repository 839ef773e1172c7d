package corpus

import (
	"slices"
	"strings"

	"procreason/graph/vocab"
	"procreason/reason/discourse"
)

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

// annotated returns the label for a relation's name in a corpus. The head is empty where the annotation does not tell it.
func annotated(name string, nucleus discourse.Side) discourse.Label {
	label, satellite := discourse.Label{Relation: name, Nucleus: nucleus, Head: nucleus}, nucleus.Other()
	switch name {
	case "mode-means":
		label.Relation = vocab.Goal.Name
	case "purpose-goal":
		label.Relation, label.Head = vocab.Goal.Name, satellite
	case "joint-sequence":
		label.Relation = vocab.Step.Name
	case "contingency-condition", vocab.Criterion.Name:
		label.Relation, label.Head = vocab.Criterion.Name, satellite
	case "context-circumstance", vocab.Circumstance.Name:
		label.Relation, label.Head = vocab.Circumstance.Name, satellite
	case vocab.Goal.Name, vocab.Before.Name:
		label.Head = ""
	default:
		if class, rest, _ := strings.Cut(name, "-"); slices.Contains(gumClasses, class) && slices.Contains(gumRelations, rest) {
			label.Relation = class
		}
	}
	switch nucleus {
	case discourse.Both:
		label.Head = discourse.First
	case "":
		label.Head = ""
	}
	return label
}
