package browser

import (
	"cmp"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query/proof"
	"procreason/query/syntax"
	"procreason/reason/answer"
	"procreason/repl/output"
)

// proofReader puts the steps of a proof into words.
type proofReader struct {
	*request
	// wordings holds the words for values that are not stored: the question, and the sentences of a passage.
	wordings map[graph.Term]string
	// help explains stored predicates, shareHelp the shares of a score, and labels gives each option's text.
	help, shareHelp, labels map[string]string
	// exact is set for the proof of a query, in which any stored value has a link.
	exact bool
}

// newProofReader takes the texts of the question that the proof is about, if any.
func newProofReader(rq *request, question ...string) *proofReader {
	r := &proofReader{request: rq, wordings: map[graph.Term]string{}, help: map[string]string{}, labels: map[string]string{}, exact: question == nil}
	for _, text := range question {
		r.wordings[graph.String(text)], r.wordings[answer.Node] = answer.Node.Text, answer.Node.Text
	}
	for _, p := range vocab.All() {
		r.help[graph.KeyOf(p).String()] = p.Help
	}
	return r
}

// eachStep visits each step of a proof once, from the top down.
func eachStep(top *proof.Node, visit func(*proof.Node)) {
	seen := map[*proof.Node]bool{}
	var walk func(nodes []*proof.Node)
	walk = func(nodes []*proof.Node) {
		for _, n := range nodes {
			if !seen[n] {
				seen[n] = true
				visit(n)
				walk(n.Premises)
				for _, c := range n.Contributions {
					walk(c.Premises)
				}
			}
		}
	}
	walk([]*proof.Node{top})
}

func (r *proofReader) learnSentences(top *proof.Node) {
	eachStep(top, func(n *proof.Node) {
		if n.Predicate == vocab.Text.Name && len(n.Args) == 2 && !r.exact {
			r.wordings[n.Args[0]] = "“" + output.Clip(longestValue, n.Args[1].Text) + "”"
		}
	})
}

// restsOn lists the stored sentences in the deciding branches of a proof.
func (r *proofReader) restsOn(top *proof.Node) []quotation {
	const lines, shown = 200, 5
	var found reply
	eachStep(top.Abridged(lines), func(n *proof.Node) {
		for _, node := range n.Args {
			if text := r.value(vocab.Text, node).Text; text != "" && len(found.Quotes) < shown && !r.has(vocab.Unit, node) {
				line, _ := r.value(vocab.Line, node).Int()
				found.quote(r.request, &answer.Sentence{Frame: node.Text, Text: text, File: r.value(vocab.File, node).Text, Line: int(line)})
			}
		}
	})
	return found.Quotes
}

func (r *proofReader) stepOf(n *proof.Node) *step {
	s := &step{Goal: n.Goal, Holds: n.Holds(), Reason: n.Reason(), Rule: n.Rule, Omitted: n.Omitted, Cut: n.Cut}
	if n.Kind == proof.Attempt {
		s.Goal = "tried"
	}
	for _, line := range n.Explanation {
		s.Because = append(s.Because, entailment{Text: line})
	}
	if line := answer.InWords(n); line != "" {
		s.Because = append(s.Because, entailments([]string{line})...)
	}
	switch {
	case n.Repeated:
	case n.Predicate == "share" && len(n.Args) == 5 && r.shareHelp[n.Args[3].Text] != "":
		s.Says, s.Reason = asSentence(r.shareHelp[n.Args[3].Text]), ""
	case n.Rule != nil:
		first, _, _ := strings.Cut(n.Rule.Comment, ". ")
		s.Says, s.Reason = asSentence(withoutSignature(first)), ""
	case n.Kind == proof.Fact:
		s.Says = asSentence(r.help[graph.Key{Name: n.Predicate, Arity: len(n.Args)}.String()])
	}
	if n.Predicate == "" || len(n.Args) == 0 {
		return s
	}
	s.Predicate = n.Predicate
	for i, arg := range n.Args {
		value := r.valueOf(arg)
		if option := r.labels[arg.Text]; i == 1 && n.Args[0] == answer.Node && arg.Kind == graph.KindAtom && option != "" {
			value = term{Text: "(" + arg.Text + ") " + output.Clip(longestValue/4, option)}
		}
		s.Values = append(s.Values, value)
	}
	return s
}

// withoutSignature drops the "name(A, B):" with which a rule's comment may start.
func withoutSignature(comment string) string {
	if head, rest, found := strings.Cut(comment, "): "); found && !strings.Contains(strings.Split(head, "(")[0], " ") {
		return rest
	}
	return comment
}

// longestValue is the most characters of one value in a step.
const longestValue = 160

func (r *proofReader) valueOf(t graph.Term) term {
	value := term{Text: output.Clip(longestValue, syntax.Spell(t))}
	if t.Kind != graph.KindAtom {
		value.Text = cmp.Or(r.wordings[t], value.Text)
		return value
	}
	if wording := r.wording(t); wording != "" {
		return term{"“" + output.Clip(longestValue, wording) + "”", atomOf(t.Text).URL}
	}
	// In the proof of an answer, a name such as "best" or "A" is the rules' own, though WordNet has a word like it.
	if r.exact || slices.ContainsFunc([]*vocab.Predicate{vocab.Alias, vocab.SynsetPOS, vocab.ClassRole}, func(p *vocab.Predicate) bool { return r.has(p, t) }) {
		value.URL = r.storedTerm(t).URL
	}
	value.Text = cmp.Or(r.wordings[t], value.Text)
	return value
}

// storedTerm gives a page only to a value that a stored fact mentions. Rules can make values of their own.
func (rq *request) storedTerm(t graph.Term) term {
	value := termOf(t)
	if _, stored := rq.store.Lookup(t); !stored {
		value.URL = ""
	}
	return value
}
