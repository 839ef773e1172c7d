package browser

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/ingest/process"
	"procreason/reason"
	"procreason/reason/answer"
)

// card is one option with its evidence.
type card struct {
	answer.Scored
	// HasScore is false if the rules gave the option none.
	HasScore bool   `json:"has_score"`
	IsKey    bool   `json:"is_key"`
	Process  string `json:"process,omitempty"`
	// Against says why the option is not the answer.
	Against string `json:"against,omitempty"`
	// Sentences and Shares are part of the working.
	Sentences []alignment `json:"sentences,omitempty"`
	Shares    []shareBar  `json:"shares,omitempty"`
}

// alignment is a stored sentence, with the words of the question that match it.
type alignment struct {
	answer.Sentence
	Quotation *quotation `json:"-"`
	Matches   []match    `json:"matches"`
}

type match struct {
	Role    string       `json:"role"`
	Said    string       `json:"said"`
	Known   string       `json:"known"`
	Because []entailment `json:"because"`
}

// entailment is why one word stands for another, with the synsets on the way.
type entailment struct {
	Text string `json:"text"`
	Path []term `json:"path,omitempty"`
}

// shareBar is one part of a score, as a bar. X and Width are in percent of the chart's width.
type shareBar struct {
	answer.Share
	X     float64 `json:"-"`
	Width float64 `json:"-"`
}

// Words says what the share is for. Rules that do not say leave only its name.
func (b shareBar) Words() string { return cmp.Or(b.Help, strings.ReplaceAll(b.Feature, "_", " ")) }

// cardsOf lists the options, the best first, and says of each why it is not the answer.
func cardsOf(rq *request, attempt *answer.Attempt, a *reason.Answer) (cards []card, err error) {
	q, ranking := a.Question, a.Ranking
	if len(q.Options) == 0 {
		ranking = ranking[:min(shownOptions, len(ranking))]
	}
	for _, scored := range ranking {
		cards = append(cards, card{Scored: scored, HasScore: true})
	}
	for _, o := range q.Options {
		if !slices.ContainsFunc(ranking, func(s answer.Scored) bool { return s.Label == o.Label }) {
			cards = append(cards, card{Scored: answer.Scored{Option: answer.Option(o)}})
		}
	}
	choice, chosen := a.Choice()
	for i := range cards {
		c := &cards[i]
		if name := process.Plain(c.Text); rq.isProcess(graph.Atom(name)) {
			c.Process = atomOf(name).URL
		}
		switch c.IsKey = c.Label == q.Key; {
		case !chosen || i == 0:
		case !c.HasScore:
			c.Against = "The rules found no evidence for it."
		default:
			objection, err := attempt.Objection(choice, c.Scored)
			if err != nil {
				return nil, err
			}
			c.Against = asSentence(objection)
		}
	}
	return cards, nil
}

// Chance is the confidence in words, or "" for an option without a score.
func (c card) Chance() string {
	if !c.HasScore {
		return ""
	}
	return chance(c.Confidence)
}

// Others returns the options but for the answer.
func (p *questionPage) Others() []card {
	if p.Answer == "" || len(p.Cards) == 0 {
		return p.Cards
	}
	return p.Cards[1:]
}

// HasShares reports whether any option's score is shown in parts.
func (p *questionPage) HasShares() bool {
	return slices.ContainsFunc(p.Cards, func(c card) bool { return c.Shares != nil })
}

// study adds each option's matches and shares. It returns what each share is for, by its name.
func study(rq *request, attempt *answer.Attempt, cards []card) (map[string]string, error) {
	help := map[string]string{}
	for i, c := range cards {
		found, err := attempt.Study(c.Label)
		if err != nil {
			return nil, err
		}
		for _, share := range found.Shares {
			help[share.Feature] = share.Help
		}
		cards[i].Sentences, cards[i].Shares = align(rq, found.Matches), shareBars(found.Shares, c.Score, rq.Has("shares"))
	}
	scaleShares(cards)
	return help, nil
}

func align(rq *request, matches []answer.Match) (sentences []alignment) {
	for i, m := range matches {
		if i == 0 || m.From != matches[i-1].From {
			sentences = append(sentences, alignment{Sentence: m.From, Quotation: quotationOf(rq, &m.From)})
		}
		last := &sentences[len(sentences)-1]
		last.Matches = append(last.Matches, match{m.Role, m.Said, m.Known, entailments(m.Because)})
	}
	return sentences
}

// entailments reads a proof's lines of the form "puppy is a kind of dog (puppy.n.01 > dog.n.01)".
func entailments(lines []string) (list []entailment) {
	for _, line := range lines {
		text, path, found := strings.Cut(strings.TrimSuffix(line, ")"), " (")
		e := entailment{Text: text}
		for name := range strings.SplitSeq(path, answer.PathSeparator) {
			if found && name != "" {
				e.Path = append(e.Path, atomOf(name))
			}
		}
		list = append(list, e)
	}
	return list
}

// shareBars makes bars that add up to the score. The small shares become one bar, unless all are asked for. Where the
// question asks for the option that fits least, the score is the negative of the shares, so their signs are flipped.
func shareBars(shares []answer.Share, score float64, all bool) (bars []shareBar) {
	const shown = 6
	sum := 0.0
	for _, share := range shares {
		sum += share.Score
	}
	for i, share := range shares {
		if score != 0 && math.Abs(sum+score) < 1e-6 {
			share.Score = -share.Score
		}
		if i <= shown || all {
			bars = append(bars, shareBar{Share: share})
			continue
		}
		bars[shown].Share = answer.Share{Feature: fmt.Sprintf("%d smaller ones", len(shares)-shown), Score: bars[shown].Score + share.Score}
	}
	return bars
}

// scaleShares gives the bars of all options one scale.
func scaleShares(cards []card) {
	var low, high float64
	for _, c := range cards {
		for _, bar := range c.Shares {
			low, high = min(low, bar.Score), max(high, bar.Score)
		}
	}
	for _, c := range cards {
		for i, bar := range c.Shares {
			c.Shares[i].X, c.Shares[i].Width = 100*(min(bar.Score, 0)-low)/(high-low), 100*math.Abs(bar.Score)/(high-low)
		}
	}
}
