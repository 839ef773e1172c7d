package training

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"procreason/graph/vocab"
	"procreason/reason/discourse"
	"procreason/reason/learn"
)

//go:embed templates/semantic.dl
var semanticTemplate string

// LearnSemantic returns a rule file in the paper's set-up: four relations between adjacent units,
// the meanings of their events as the only cues, positive examples only, and no vote but the best rule's.
func (t *Trainer) LearnSemantic(ctx context.Context) (string, error) {
	l, err := t.lesson(func(link *discourse.Link) bool {
		return link.Second == link.First+1 && slices.Contains(discourse.Instructional(), goldRelation(link))
	})
	if err != nil {
		return "", err
	}
	learner, err := l.learner(ctx, slices.Concat(vocab.VerbCues, things))
	if err != nil {
		return "", err
	}
	defer learner.Close()
	settings := learn.Defaults()
	settings.PositiveOnly, settings.MaxBody, settings.Depth, settings.MinPositives = true, 2, 1, 2+len(l.links)/300
	theory, err := learner.Learn(ctx, settings)
	if err != nil {
		return "", err
	}
	if len(theory.Rules) == 0 {
		return "", fmt.Errorf("no rule was learned: %s", theory.WhyEmpty)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n%% ---- Learned from %d links ----\n\n", semanticTemplate, len(l.links))
	l.writeUsual(&text)
	text.WriteString("\n% Each rule has its score and, for the confidence, the share of the links that it covers which have its relation.\n")
	slices.SortStableFunc(theory.Rules, func(a, b learn.Rule) int { return cmp.Compare(b.Score, a.Score) })
	names := ruleNames{}
	for _, rule := range theory.Rules {
		relation := rule.Label[0].Text
		name := names.next(relation)
		fmt.Fprintf(&text, "fires(A, B, %s, %.3f, %s) :- %s.\nprecision(%s, %.2f).\n",
			spell(relation), rule.Score, name, strings.Join(rule.Body, ", "), name, float64(rule.Positives)/float64(rule.Covers.Count()))
	}
	return text.String(), nil
}

// writeUsual prints each relation's share of the links, and its commonest nucleus.
func (l *lesson) writeUsual(text *strings.Builder) {
	total, nuclei := map[string]int{}, map[discourse.Label]int{}
	for _, link := range l.links {
		total[goldRelation(link)]++
		nuclei[discourse.Label{Relation: goldRelation(link), Nucleus: link.Gold.Nucleus}]++
	}
	text.WriteString("% Each relation's share of the links, and its usual nucleus.\n")
	for _, relation := range slices.Sorted(maps.Keys(total)) {
		nucleus := slices.MaxFunc([]discourse.Side{discourse.First, discourse.Second, discourse.Both}, func(a, b discourse.Side) int {
			return nuclei[discourse.Label{Relation: relation, Nucleus: a}] - nuclei[discourse.Label{Relation: relation, Nucleus: b}]
		})
		fmt.Fprintf(text, "usual(%s, %.3f, %s).\n", spell(relation), float64(total[relation])/float64(len(l.links)), nucleus)
	}
}
