package parser

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/ingest/english"
	"procreason/ingest/english/linear"
	"procreason/ingest/english/words"
	"procreason/ingest/packed"
)

// The most features that each part of a model keeps, which sets its size.
const (
	taggerFeatures   = 200_000
	moveFeatures     = 1_100_000
	relationFeatures = 130_000
)

// training holds a treebank on its way to a model.
type training struct {
	ctx      context.Context
	progress graph.Progress
	seed     uint64

	tags          []tag
	tagNames      []string
	relationNames []string
	examples      []example
}

// example is a sentence of the treebank. Its slices are indexed as its words are.
type example struct {
	tokens                 []english.Token
	words                  []word
	tags, heads, relations []int
}

// Train learns a model from parsed sentences, and returns its pack. The same sentences and seed give the same pack.
// Hints are unparsed sentences in which some words have a UPOS; they adapt the tagger to their kind of text.
func Train(ctx context.Context, treebank, hints []english.Sentence, seed uint64, progress graph.Progress) (string, error) {
	t := &training{ctx: ctx, progress: progress, seed: seed}
	if err := t.read(treebank); err != nil {
		return "", err
	}
	var w packed.Writer
	w.Strings(t.relationNames)
	t.writeLemmas(&w)
	w.Strings(t.tagNames)
	writeUsualTags(&w, t.examples)
	tagWeights := t.trainTagger(t.examples, t.completeHints(hints, t.tagByOtherFolds()), "training the tagger")
	w.Strings([]string{tagWeights, t.trainMoves(), t.trainRelations()})
	return w.Pack(), ctx.Err()
}

// passes calls learn for each example of several shuffled passes, until the training is cancelled.
func (t *training) passes(stage string, trainer *linear.Trainer, passes int, examples []example, learn func(*example)) {
	for done, i := range trainer.Passes(passes, len(examples)) {
		if t.ctx.Err() != nil {
			return
		}
		learn(&examples[i])
		t.progress.Report(stage, int64(done+1), int64(passes*len(examples)))
	}
}

func (t *training) read(treebank []english.Sentence) error {
	tagCounts, relationCounts := map[string]int{}, map[string]int{}
	for _, s := range treebank {
		for _, token := range s.Tokens {
			tagCounts[tagName(token.UPOS, token.XPOS)]++
			if token.Head != english.Root {
				relationCounts[token.Dep]++
			}
		}
	}
	if len(relationCounts) == 0 {
		return errors.New("the treebank holds no parsed sentence of two or more words")
	}
	if len(tagCounts) > linear.MaxClasses || len(relationCounts) > linear.MaxClasses {
		return fmt.Errorf("the treebank has %d tags and %d relations; the limit for each is %d", len(tagCounts), len(relationCounts), linear.MaxClasses)
	}
	t.tagNames, t.relationNames = commonTags(tagCounts), words.CommonestFirst(relationCounts)
	t.tags = tagsNamed(t.tagNames)
	for _, s := range treebank {
		t.examples = append(t.examples, t.exampleOf(s.Tokens))
	}
	return nil
}

// commonTags returns the pairs of a universal and a Penn tag that are not rare. Each universal tag keeps its commonest
// pair.
func commonTags(counts map[string]int) []string {
	const rare = 30
	seen := map[string]bool{}
	return slices.DeleteFunc(words.CommonestFirst(counts), func(name string) bool {
		upos, _, _ := strings.Cut(name, " ")
		spare := seen[upos] && counts[name] < rare
		seen[upos] = true
		return spare
	})
}

func (t *training) exampleOf(tokens []english.Token) example {
	words := wordsOf(tokens)
	e := example{tokens, words, make([]int, len(words)), make([]int, len(words)), make([]int, len(words))}
	for i, token := range tokens {
		at := margin + i
		if e.tags[at] = slices.Index(t.tagNames, tagName(token.UPOS, token.XPOS)); e.tags[at] < 0 {
			e.tags[at] = slices.IndexFunc(t.tags, func(t tag) bool { return t.upos == token.UPOS })
		}
		if token.Head != english.Root {
			e.heads[at], e.relations[at] = margin+token.Head, slices.Index(t.relationNames, token.Dep)
		}
	}
	return e
}

// writeLemmas lists the words, seen more than once, whose commonest lemma is not the regular one.
func (t *training) writeLemmas(w *packed.Writer) {
	counts, regular := map[string]map[string]int{}, map[string]string{}
	for _, e := range t.examples {
		for i, token := range e.tokens {
			if tag := &t.tags[e.tags[margin+i]]; tag.upos != "PROPN" && token.Lemma != "" {
				key := lemmaKey(token.Text, tag)
				if counts[key] == nil {
					counts[key], regular[key] = map[string]int{}, regularLemma(token.Text, tag)
				}
				counts[key][token.Lemma]++
			}
		}
	}
	var keys, lemmas []string
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		if lemma := words.CommonestFirst(counts[key])[0]; lemma != regular[key] && counts[key][lemma] > 1 {
			keys, lemmas = append(keys, key), append(lemmas, lemma)
		}
	}
	w.Dictionary(keys)
	w.Strings(lemmas)
}

func (t *training) trainRelations() string {
	const passes = 8
	trainer := linear.NewTrainer(len(t.relationNames), t.seed)
	trainer.Margin, trainer.Dropout = 15, 0.15
	t.passes("training the relation namer", trainer, passes, t.examples, func(e *example) {
		words := slices.Clone(e.words)
		for i := range words {
			if e.takesRival(i, t.tags) {
				words[i].tag = words[i].rival
			}
		}
		treeOf(words, e.heads).walk(func(at int, features linear.Features) int { return trainer.Learn(features, e.relations[at]) })
	})
	return trainer.Pack(relationFeatures)
}
