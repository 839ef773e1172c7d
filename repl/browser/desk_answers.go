package browser

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	ingesting "procreason/ingest"
	"procreason/reason"
	"procreason/reason/rules"
	"procreason/reason/runs"
)

// Answerer returns what answers questions as the command does. The caller closes it. Rules are built in or given as text, and
// Sources must come from Texts or from a saved run.
func (d *desk) Answerer(ctx context.Context, o reason.AnswerOptions) (*reason.Answerer, error) {
	if _, builtin := rules.Text(o.Rules); !builtin && o.RulesText == "" {
		return nil, fmt.Errorf("no built-in rule file is called %q", o.Rules)
	}
	if o.Roles = ""; o.RulesText != "" { // built-in rules keep their usual budget, which a large store needs
		o.Memory, o.Untrusted = d.server.memory, true
	}
	return d.server.reasoner.Answerer(ctx, o)
}

// sourceChoice is a source that may be chosen as the only evidence.
type sourceChoice struct{ Name, Label string }

// Texts lists the sources that the user ingested, as many as a menu can hold and the chosen one. It fails if that is not stored.
func (d *desk) Texts(chosen string) (choices []sourceChoice, err error) {
	const room = 500
	bases := map[string]int{}
	for _, source := range d.Totals() {
		own := !strings.HasPrefix(source.Name, ingesting.BuiltinPrefix) && !strings.HasPrefix(source.Name, runs.SourcePrefix)
		if own && (len(choices) < room || source.Name == chosen) {
			choices = append(choices, sourceChoice{source.Name, filepath.Base(source.Name)})
			bases[filepath.Base(source.Name)]++
		}
	}
	for i, c := range choices {
		if bases[c.Label] > 1 {
			choices[i].Label = c.Name
		}
	}
	if chosen != "" && !slices.ContainsFunc(choices, func(c sourceChoice) bool { return c.Name == chosen }) {
		err = fmt.Errorf("the store holds no source of yours called %q: choose one from the list", chosen)
	}
	return choices, err
}
