package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"

	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/library"
	"procreason/ingest/knowledge/wordnet"
	"procreason/ingest/process"
)

// writeFile makes a file. Errors in writing are kept by the buffer, and returned at the end.
func writeFile(path string, write func(io.Writer)) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	write(w)
	return errors.Join(w.Flush(), file.Close())
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// quadsPerThing is the number of facts that writeQuads gives each node.
const quadsPerThing = 5

// writeQuads describes things by a name, a number and three edges. Early things are hubs.
func writeQuads(w io.Writer, count int) {
	random := seeded()
	things := count / quadsPerThing
	for n := range things {
		fmt.Fprintf(w, "<thing%d> <title> \"Thing number %[1]d\" .\n", n)
		fmt.Fprintf(w, "<thing%d> <weight> \"%d\"^^<http://www.w3.org/2001/XMLSchema#integer> .\n", n, random.IntN(10_000))
		fmt.Fprintf(w, "<thing%d> <inside> <thing%d> .\n", n, random.IntN(n/2+1))
		fmt.Fprintf(w, "<thing%d> <cites> <thing%d> .\n", n, random.IntN(random.IntN(things)+1))
		fmt.Fprintf(w, "<thing%d> <tie%d> <thing%d> .\n", n, random.IntN(20), random.IntN(things))
	}
}

// author writes new English, by swapping nouns in the library's sentences for their relatives in WordNet.
// So the vocabulary grows with the text, and no cache can hold all sentences.
type author struct {
	random    *rand.Rand
	topics    [][]process.Process
	relatives map[string][]string
}

func newAuthor() (*author, error) {
	topics, err := library.Builtin()
	a := &author{relatives: map[string][]string{}}
	for _, topic := range topics {
		var described []process.Process
		for _, p := range topic.Processes {
			if len(p.Frames) > 0 {
				described = append(described, p)
			}
		}
		if len(described) >= 4 { // the options of a question
			a.topics = append(a.topics, described)
		}
	}
	return a, err
}

// afresh starts the author's choices again, so that an input does not depend on which others were made.
func (a *author) afresh() *author {
	a.random = seeded()
	return a
}

func (a *author) sentence(p process.Process) string {
	parts := strings.Fields(pick(a.random, p.Frames).Text)
	for i, word := range parts {
		if others := a.relativesOf(word); len(others) > 0 && a.random.IntN(2) == 0 {
			parts[i] = pick(a.random, others)
		}
	}
	return strings.Join(parts, " ")
}

// relativesOf returns the nouns that share a hypernym with a word, if that word is mostly a noun.
func (a *author) relativesOf(word string) []string {
	found, known := a.relatives[word]
	if known {
		return found
	}
	net := lexicon.WordNet()
	nouns, verbs := net.Senses(word, wordnet.Noun), net.Senses(word, wordnet.Verb)
	if len(nouns) > 0 && (len(verbs) == 0 || verbs[0].Count < nouns[0].Count) && !words.IsFunctionWord(word) {
		for _, parent := range net.Related(nouns[0].Synset, wordnet.Hypernym) {
			for _, sibling := range net.Related(parent, wordnet.Hyponym) {
				found = append(found, net.Words(sibling)...)
			}
		}
	}
	a.relatives[word] = found
	return found
}

// writeText writes Markdown of about this size: a heading for each process, and paragraphs below it.
func (a *author) writeText(w io.Writer, size int) {
	for size > 0 {
		p := pick(a.random, pick(a.random, a.topics))
		section := "## " + p.Name
		for range 4 {
			section += "\n\n" + a.sentence(p)
			for range 2 + a.random.IntN(5) {
				section += " " + a.sentence(p)
			}
		}
		fmt.Fprint(w, section, "\n\n")
		size -= len(section)
	}
}

// question is a stem with its options inline, and the label of the right one.
type question struct {
	text string
	key  rune
}

// questions returns questions whose options are four processes of one topic. No two have the same stem.
func (a *author) questions(count int) []question {
	var all []question
	for seen := map[string]bool{}; len(all) < count; {
		topic := pick(a.random, a.topics)
		options := a.random.Perm(len(topic))[:min(4, len(topic))]
		right := a.random.IntN(len(options))
		text := a.sentence(topic[options[right]]) + " Which process is this?"
		if seen[text] {
			continue
		}
		seen[text] = true
		for i, option := range options {
			text += fmt.Sprintf(" (%c) %s", 'A'+i, topic[option].Name)
		}
		all = append(all, question{text, 'A' + rune(right)})
	}
	return all
}

func (a *author) writeQuiz(w io.Writer, count int) {
	fmt.Fprintln(w, "question\tanswer")
	for _, q := range a.questions(count) {
		fmt.Fprintf(w, "%s\t%c\n", q.text, q.key)
	}
}

const lessonModes = `:- modeh(1, fails(+machine)).
:- modeb(*, has(+machine, -part)).
:- modeb(1, made_of(+part, #metal)).
:- modeb(1, age(+part, -years)).
:- modeb(*, touches(+part, -part)).
:- modeb(1, gteq(+years, #years)).
`

// writeLesson writes a task for the learner. A machine fails if an iron part touches a copper one,
// or a tin part is old. One example in twenty is wrong.
func writeLesson(stem string, machines int) error {
	const parts = 6
	random, metals := seeded(), []string{"iron", "copper", "tin", "zinc", "lead", "gold"}
	examples := map[bool]*strings.Builder{true: {}, false: {}}
	err := writeFile(stem+".b", func(w io.Writer) {
		fmt.Fprint(w, lessonModes)
		for m := range machines {
			fails, before := false, ""
			for p := m * parts; p < (m+1)*parts; p++ {
				metal, age := pick(random, metals), random.IntN(20)
				fmt.Fprintf(w, "has(m%d, p%d). made_of(p%[2]d, %s). age(p%[2]d, %[4]d).\n", m, p, metal, age)
				if before != "" {
					fmt.Fprintf(w, "touches(p%d, p%d).\n", p-1, p)
				}
				fails, before = fails || before == "iron" && metal == "copper" || metal == "tin" && age >= 14, metal
			}
			fmt.Fprintf(examples[fails != (random.IntN(20) == 0)], "fails(m%d).\n", m)
		}
	})
	return errors.Join(err, os.WriteFile(stem+".f", []byte(examples[true].String()), 0o644), os.WriteFile(stem+".n", []byte(examples[false].String()), 0o644))
}
