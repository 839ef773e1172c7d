package train

import (
	"slices"
	"strings"

	"procreason/ingest/english/words"
	"procreason/reason/measure"
	"procreason/reason/tracking"
)

// item is an entry in one of the four lists that sum up a paragraph. Two items of one sentence match by the mean overlap of their sets.
type item struct {
	sentence int
	sets     [][]string
}

var listNames = [...]string{"inputs", "outputs", "conversions", "moves"}

// summary returns the four lists of a grid.
func (g grid) summary() (lists [len(listNames)][]item) {
	sentences := 0
	for thing, changes := range g {
		sentences = len(changes)
		name := []string{string(thing)}
		has := func(some []change, actions ...tracking.Action) bool {
			return slices.ContainsFunc(some, func(c change) bool { return slices.Contains(actions, c.action) })
		}
		isInput, isOutput := false, false
		for i, c := range changes {
			before, after := changes[:i], changes[i+1:]
			isInput = isInput || c.action == tracking.Destroy && !has(before, tracking.Create) && !has(after, tracking.Create, tracking.Move)
			isOutput = isOutput || c.action == tracking.Create && !has(before, tracking.Destroy, tracking.Move) && !has(after, tracking.Destroy)
			if c.action == tracking.Move {
				lists[3] = append(lists[3], item{i, [][]string{name, {placeKey(c.before)}, {placeKey(c.after)}}})
			}
		}
		if isInput {
			lists[0] = append(lists[0], item{0, [][]string{name}})
		}
		if isOutput {
			lists[1] = append(lists[1], item{0, [][]string{name}})
		}
	}
	for i := range sentences {
		if conversion, ok := g.conversion(i, i < sentences-2); ok {
			lists[2] = append(lists[2], conversion)
		}
	}
	return lists
}

// conversion pairs what a sentence destroys and creates. If it does only one, and mayBorrow, the next sentence may do the other.
func (g grid) conversion(sentence int, mayBorrow bool) (item, bool) {
	destroyed, from := g.side(sentence, tracking.Destroy)
	created, to := g.side(sentence, tracking.Create)
	if mayBorrow && (destroyed == nil) != (created == nil) {
		nextDestroyed, nextFrom := g.side(sentence+1, tracking.Destroy)
		nextCreated, nextTo := g.side(sentence+1, tracking.Create)
		switch {
		case created == nil && nextDestroyed == nil:
			created, to = slices.DeleteFunc(nextCreated, func(t string) bool { return slices.Contains(destroyed, t) }), nextTo
		case destroyed == nil && nextCreated == nil:
			destroyed, from = slices.DeleteFunc(nextDestroyed, func(t string) bool { return slices.Contains(created, t) }), nextFrom
		}
	}
	places := slices.Compact(slices.Sorted(slices.Values(slices.Concat(from, to))))
	return item{sentence, [][]string{destroyed, created, places}}, len(destroyed) > 0 && len(created) > 0
}

func (g grid) side(sentence int, action tracking.Action) (things, places []string) {
	for thing, changes := range g {
		if c := changes[sentence]; c.action == action {
			if things = append(things, string(thing)); action == tracking.Create {
				places = append(places, placeKey(c.after))
			} else {
				places = append(places, placeKey(c.before))
			}
		}
	}
	return things, places
}

// placeKey lower-cases a place, takes off a leading article and stems the rest.
func placeKey(place string) string {
	place = strings.ToLower(strings.TrimSpace(place))
	for _, article := range []string{"a ", "an ", "the "} {
		place = strings.TrimPrefix(place, article)
	}
	last := strings.LastIndex(place, " ") + 1
	return place[:last] + words.Stem(place[last:])
}

func (a item) match(b item) (mean float64) {
	if a.sentence != b.sentence {
		return 0
	}
	for i, set := range a.sets {
		shared := 0
		for _, member := range set {
			if slices.Contains(b.sets[i], member) {
				shared++
			}
		}
		mean += float64(shared) / float64(len(set)+len(b.sets[i])-shared) / float64(len(a.sets))
	}
	return mean
}

func meanBestMatch(items, others []item) (mean float64) {
	for _, a := range items {
		best := 0.0
		for _, b := range others {
			best = max(best, a.match(b))
		}
		mean += best / float64(len(items))
	}
	return mean
}

func precisionAndRecall(predicted, truth []item) (precision, recall float64) {
	switch {
	case len(predicted) == 0 && len(truth) == 0:
		return 1, 1
	case len(predicted) == 0:
		return 1, 0
	case len(truth) == 0:
		return 0, 1
	}
	if precision = meanBestMatch(predicted, truth); len(predicted) == len(truth) {
		return precision, precision
	}
	return precision, meanBestMatch(truth, predicted)
}

// scoreGrids gives ProPara's measures. Precision and recall are averaged over paragraphs and then over lists, and F1 is taken last.
func scoreGrids(paragraphs []*paragraph, predicted []grid) []measure.Measure {
	var precisions, recalls [len(listNames)]float64
	n := len(paragraphs)
	for i, p := range paragraphs {
		ours, truth := predicted[i].summary(), p.truth.summary()
		for list := range listNames {
			precision, recall := precisionAndRecall(ours[list], truth[list])
			precisions[list] += 100 * precision / float64(n)
			recalls[list] += 100 * recall / float64(n)
		}
	}
	f1 := func(name string, precision, recall float64) measure.Measure {
		return measure.Measure{Name: name, Percent: 2 * precision * recall / max(precision+recall, 1e-9), Cases: n}
	}
	var lists []measure.Measure
	var precision, recall float64
	for list, name := range listNames {
		lists = append(lists, f1(name+" F1", precisions[list], recalls[list]))
		precision, recall = precision+precisions[list]/float64(len(listNames)), recall+recalls[list]/float64(len(listNames))
	}
	overall := []measure.Measure{{Name: "precision", Percent: precision, Cases: n}, {Name: "recall", Percent: recall, Cases: n}, f1("F1", precision, recall)}
	return append(overall, lists...)
}
