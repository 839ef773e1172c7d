package ranker

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// Weights are what the default rules have learned.
type Weights struct {
	// Signals weighs "kind, feature" for weight/3, and Trust each sign for trust_weight/2.
	Signals, Trust Features
}

// Rules returns the weights as a rule file.
func (w Weights) Rules() string {
	var text strings.Builder
	text.WriteString("% The learned weights of default. `reason train ranker` writes this file.\n\n")
	text.WriteString("% How much a signal counts in each kind of question.\n")
	writeFacts(&text, "weight", w.Signals)
	text.WriteString("\n% How much a sign raises the log odds that the answer is right.\n")
	writeFacts(&text, "trust_weight", w.Trust)
	return text.String()
}

func writeFacts(text *strings.Builder, predicate string, weights Features) {
	for _, name := range slices.Sorted(maps.Keys(weights)) {
		fmt.Fprintf(text, "%s(%s, %.3f).\n", predicate, name, math.Round(weights[name]*1000)/1000+0)
	}
}
