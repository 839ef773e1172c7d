package roles

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/parser"
	"procreason/ingest/english/words"
)

const (
	// seedFillers is how many of a role's most frequent fillers are searched for.
	seedFillers = 5
	// mostGathered bounds the sentences kept for a process, and so the memory, whatever the size of the text.
	mostGathered = 40
)

// seed is what is known of a process before the search.
type seed struct {
	process string
	// names holds the words of each name, and fillers the class of the head words of frequent fillers, all in base form.
	names   [][]string
	fillers map[string]class
	found   []string
}

// seedsFor returns a seed for each process of the targets, with the fillers that the known examples give it.
func seedsFor(targets, known []Example) []*seed {
	counts := map[string]*[classCount]map[string]int{}
	var seeds []*seed
	for _, e := range targets {
		if counts[e.Process] == nil {
			counts[e.Process] = new([classCount]map[string]int)
			s := &seed{process: e.Process, fillers: map[string]class{}}
			for name := range strings.SplitSeq(e.Process, "|") {
				if parts := words.Sequence(name); len(parts) > 0 {
					s.names = append(s.names, parts)
				}
			}
			seeds = append(seeds, s)
		}
	}
	for _, e := range known {
		if byClass := counts[e.Process]; byClass != nil {
			e.countHeads(byClass)
		}
	}
	for _, s := range seeds {
		for c := input; c <= trigger; c++ {
			count := counts[s.process][c]
			ranked := words.CommonestFirst(count)
			for _, word := range ranked[:min(len(ranked), seedFillers)] {
				if count[word] > counts[s.process][s.fillers[word]][word] {
					s.fillers[word] = c
				}
			}
		}
	}
	return seeds
}

func baseOf(t *english.Token) string { return words.Base(strings.ToLower(t.Text)) }

func (e *Example) countHeads(counts *[classCount]map[string]int) {
	for i, c := range e.classes {
		t := &e.Sentence.Tokens[i]
		if c == outside || t.Head != english.Root && e.classes[t.Head] == c || t.UPOS == "PUNCT" || words.IsFunctionWord(strings.ToLower(t.Text)) {
			continue
		}
		if counts[c] == nil {
			counts[c] = map[string]int{}
		}
		counts[c][baseOf(t)]++
	}
}

// gather streams a text and labels the sentences that the seeds' queries find.
func gather(ctx context.Context, text iter.Seq2[string, error], seeds []*seed) ([]Example, error) {
	if text == nil {
		return nil, errors.New("the distant set-up needs unlabelled text")
	}
	var gathered []Example
	for block, err := range text {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		for _, sentence := range parser.Split(block) {
			content := words.Sequence(sentence.Text)
			for _, s := range seeds {
				if len(s.found) == mostGathered || !s.finds(content) || slices.Contains(s.found, sentence.Text) {
					continue
				}
				e := Example{Process: s.process, Style: Table, Sentence: parser.Tokenize(strings.Clone(sentence.Text))}
				if e.analyse(); s.mark(&e) {
					gathered, s.found = append(gathered, e), append(s.found, e.Sentence.Text)
				}
			}
		}
	}
	return gathered, nil
}

// finds is the query: a sentence must name the process, or hold frequent fillers of the trigger and of two other roles.
func (s *seed) finds(content []string) bool {
	for _, name := range s.names {
		if at := slices.Index(content, name[0]); at >= 0 && slices.Equal(content[at:min(len(content), at+len(name))], name) {
			return true
		}
	}
	var seen [classCount]int
	for _, word := range content {
		seen[s.fillers[word]] = 1
	}
	return seen[trigger] == 1 && seen[input]+seen[result]+seen[enabler] >= 2
}

// mark labels a sentence around each trigger, and reports whether it found any other role. A word gets a role
// if it is a frequent filler or follows a cue, and only if its heads lead up to the trigger.
func (s *seed) mark(e *Example) bool {
	r, found := read(&e.Sentence, e.Events, s.process), false
	for i := range r.Tokens {
		c := cmp.Or(s.fillers[baseOf(&r.Tokens[i])], r.cuedClass(i))
		if c == outside || c == trigger || r.words[i].phrase != i || r.words[i].standing != plain {
			continue
		}
		for above := range r.Upwards(r.Tokens[i].Head) {
			if s.triggers(r, above) {
				e.classes[above], found = trigger, true
				e.markPhrase(r, i, c)
				break
			}
		}
	}
	return found
}

// triggers accepts a frequent trigger, the process's name, or the verb that follows "the process of" or "by which".
func (s *seed) triggers(r *reading, i int) bool {
	w := &r.words[i]
	return s.fillers[baseOf(&r.Tokens[i])] == trigger || w.standing == naming ||
		r.Tokens[i].UPOS == "VERB" && w.standing == plain && r.at(w.governor).standing == talking
}

// cuedClass applies the lexical patterns to a noun: its preposition, or the verb that it is the subject or object of.
func (r *reading) cuedClass(i int) class {
	t := &r.Tokens[i]
	if t.UPOS != "NOUN" || t.Head == english.Root {
		return outside
	}
	for child := range r.Children(i) {
		if r.Tokens[child].Dep != "case" {
			continue
		}
		switch r.Tokens[child].Lemma {
		case "by", "through", "with", "because", "due":
			return enabler
		case "into":
			return result
		case "of", "from":
			return input
		}
	}
	switch verb := r.Tokens[t.Head].Lemma; {
	case t.Dep == "obj" && (verb == "cause" || verb == "produce" || verb == "form" || verb == "create" || verb == "make"):
		return result
	case t.Dep == "obj" || t.Relation() == "nsubj":
		return input
	}
	return outside
}

func (e *Example) markPhrase(r *reading, head int, c class) {
	for i := range r.Tokens {
		if dep := r.Tokens[i].Dep; e.classes[i] == outside && r.words[i].phrase == head && (i == head || dep == "amod" || dep == "compound") {
			e.classes[i] = c
		}
	}
}
