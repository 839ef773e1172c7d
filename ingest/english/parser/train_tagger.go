package parser

import (
	"fmt"
	"maps"
	"slices"

	"procreason/ingest/english"
	"procreason/ingest/english/linear"
	"procreason/ingest/packed"
)

// writeUsualTags lists the words seen often enough that their tags in training are a fair guide to new text.
func writeUsualTags(w *packed.Writer, examples []example) {
	const often, share = 5, 10
	counts, totals := map[string]map[int]int{}, map[string]int{}
	for _, e := range examples {
		for i := margin; i < len(e.words)-margin; i++ {
			lower := e.words[i].lower
			if totals[lower]++; counts[lower] == nil {
				counts[lower] = map[int]int{}
			}
			counts[lower][e.tags[i]]++
		}
	}
	var words []string
	var sets []int
	for _, lower := range slices.Sorted(maps.Keys(totals)) {
		if totals[lower] < often {
			continue
		}
		var set feature
		for _, tag := range slices.Sorted(maps.Keys(counts[lower])) {
			if counts[lower][tag]*share >= totals[lower] {
				set = set.With(feature(tag))
			}
		}
		words, sets = append(words, lower), append(sets, int(set>>40))
	}
	w.Dictionary(words)
	w.Ints(sets)
}

func (t *training) untrainedTagger(examples []example) *tagger {
	var w packed.Writer
	writeUsualTags(&w, examples)
	r := packed.NewReader(w.Pack())
	return &tagger{tags: t.tags, usual: usualTags{r.Dictionary(), r.Ints()}}
}

// trainTagger learns from examples and from extra ones, whose tags are too unsure to count as usual.
func (t *training) trainTagger(examples, extra []example, stage string) string {
	// Now and then a word is shown as a rare one would be, so that WordNet's classes get their due weight.
	const passes, disguised = 8, 0.15
	trainer, tagger := linear.NewTrainer(len(t.tags), t.seed), t.untrainedTagger(examples)
	trainer.Margin, trainer.Dropout = 25, 0.2
	var features linear.Features
	var words []word
	t.passes(stage, trainer, passes, slices.Concat(examples, extra), func(e *example) {
		words = append(words[:0], e.words...)
		tagger.lookUp(words)
		for i := margin; i < len(words)-margin; i++ {
			if t.tags[e.tags[i]].open && trainer.Random().Float32() < disguised {
				words[i].usual = words[i].guessedTags()
			}
		}
		var seen tagContext
		for i := margin; i < len(words)-margin; i++ {
			features = seen.features(features[:0], words, i)
			words[i].tag = &t.tags[trainer.Learn(features, e.tags[i])]
			seen.add(&words[i])
		}
	})
	return trainer.Pack(taggerFeatures)
}

// tagByOtherFolds tags each example with a tagger that has not seen it, so that the parser learns from realistic mistakes.
// It returns one of those taggers.
func (t *training) tagByOtherFolds() (tagger *tagger) {
	const folds, run = 5, 20 // neighbouring sentences share rare words, so they stay together
	for fold := range folds {
		var seen, unseen []example
		for i, e := range t.examples {
			if i/run%folds == fold {
				unseen = append(unseen, e)
			} else {
				seen = append(seen, e)
			}
		}
		tagger = t.untrainedTagger(seen)
		tagger.weights = linear.Open(t.trainTagger(seen, nil, fmt.Sprintf("tagging fold %d of %d", fold+1, folds)))
		for _, e := range unseen {
			tagger.tag(e.words)
		}
	}
	return tagger
}

// completeHints makes examples of partly tagged sentences, letting a tagger choose what the hints leave open.
func (t *training) completeHints(hints []english.Sentence, tagger *tagger) []example {
	examples := make([]example, len(hints))
	for n, s := range hints {
		e := example{words: wordsOf(s.Tokens), tags: make([]int, len(s.Tokens)+2*margin)}
		for i, token := range s.Tokens {
			if token.UPOS != "" {
				e.words[margin+i].required = func(t *tag) bool { return t.upos == token.UPOS }
			}
		}
		tagger.tag(e.words)
		for i, w := range e.words {
			e.tags[i] = slices.Index(t.tags, *w.tag)
		}
		examples[n] = e
	}
	return examples
}

// takesRival reports whether the tagger's second choice for a word agrees better with the treebank than its first.
func (e *example) takesRival(at int, tags []tag) bool {
	w, truth := &e.words[at], &tags[e.tags[at]]
	return w.rival != nil && (w.rival == truth || w.rival.upos == truth.upos && w.tag.upos != truth.upos)
}
