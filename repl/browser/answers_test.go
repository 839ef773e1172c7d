package browser

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"procreason/reason"
	"procreason/reason/answer"
	"procreason/reason/rules"
)

const (
	riverQuestion = "A river carries sand and soil away from its banks. Which process is this? (A) deposition (B) weathering (C) erosion (D) "
	floodQuestion = "If there is less rain, how will it affect the floods? (A) more (B) less (C) no effect"
	floodPassage  = "More rain causes more mud. More mud leads to less grass. More grass causes fewer floods. The river runs east."
)

// marked returns the stretches of a text that have a mark, joined by bars.
func marked(pieces []piece, mark string) string {
	var texts []string
	for _, p := range pieces {
		if p.Role == mark {
			texts = append(texts, strings.TrimSpace(p.Text))
		}
	}
	return strings.Join(texts, " | ")
}

func TestAnAnswerComesWithTheReasonsOfExplain(t *testing.T) {
	s, r := newServer(t, reason.BuiltinAll)
	for _, text := range []string{riverQuestion + "melting", riverQuestion + "all of the above"} {
		q, err := reason.ParseQuestion(text)
		must(t, err)
		a, err := r.Answer(t.Context(), q, reason.AnswerOptions{Explain: true})
		must(t, err)
		p, e := dataOf[questionPage](t, s, "/question", "q", text), a.Explanation
		if p.Reply.Text != "erosion" || p.Reply.Strength() == "none" || !strings.Contains(p.Reply.Reason, e.Matches[0].Said) || p.Reply.Quotes[0].Text != e.Matches[0].From.Text {
			t.Errorf("the page says %+v, and --explain\n%s", p.Reply, e)
		}
		if p.Cards[1].Against != asSentence(e.Objection) || len(p.Cards) != 4 || p.Proof != nil {
			t.Errorf("the page has %+v, and --explain\n%s", p.Cards, e)
		}
		for _, c := range p.Cards[1:] {
			if c.Against == "" || strings.Contains(c.Against, "equally well") || strings.Contains(c.Against, "all fit") {
				t.Errorf("%s lost because %q", c.Text, c.Against)
			}
		}
	}

	total := 0.0
	twins := dataOf[questionPage](t, s, "/question", "q", riverQuestion+"erosion")
	for _, c := range twins.Cards {
		total += c.Confidence
	}
	if total > 1+1e-9 || twins.Reply.Strength() != "none" || !strings.Contains(twins.Reply.Reason, "tie") {
		t.Errorf("two equal options give %+v, and confidences that sum to %v", twins.Reply, total)
	}

	if p := dataOf[questionPage](t, s, "/question", "q", "What comes after metaphase?", "proof", quotedLabel); p.Answer != "anaphase" || p.Proof == nil {
		t.Errorf("a question without options gives %+v", p.Reply)
	}
	same(t, dataOf[questionPage](t, s, "/question", "q", "What happens to evaporation if there is less wind?").Reply.Swings, saySwing, "less wind | less evaporation")

	working := link("/question", "q", riverQuestion+"melting", "proof", "C")
	_, body := get(s, working)
	text := regexp.MustCompile(`<pre class="rule">[^<]*|<[^>]*>`).ReplaceAllString(body, "")
	if id := regexp.MustCompile(`\.txt:\d+~\w+`).FindString(text); id != "" {
		t.Errorf("the proof shows the ID %s", id)
	}
	p := dataOf[questionPage](t, s, "/question", "q", riverQuestion+"melting", "proof", "C")
	for at := p.Proof; at != nil && len(at.Below) > 0; at = at.Below[0] {
		if strings.HasPrefix(at.Goal, "fitness(") && strings.Contains(at.Below[0].Goal, " -") {
			t.Errorf("the proof opens with a penalty: %s", at.Below[0].Goal)
		}
	}
	if len(p.RestsOn) == 0 || p.RestsOn[0].Text == "" || !strings.Contains(body, `href="/node?name=`) {
		t.Errorf("the proof rests on %+v", p.RestsOn)
	}
	nodesAreThere(t, s, body)
}

// nodesAreThere follows each of a page's links into the graph.
func nodesAreThere(t *testing.T, s *Server, body string) {
	addresses, _ := waysOn(t, body)
	for _, address := range slices.Compact(slices.Sorted(slices.Values(addresses))) {
		if strings.HasPrefix(address, "/node") {
			expect(t, s, address+"&format=json", 200, "")
		}
	}
}

func saySwing(s swing) string { return s.Amount + " " + s.Thing }

func TestEachShareOfDefaultIsPutIntoWords(t *testing.T) {
	weights, _ := rules.Text("weights")
	help, _ := rules.Text("shares")
	features := regexp.MustCompile(`(?m)^weight\(\w+, (\w+),`).FindAllStringSubmatch(weights, -1)
	if len(features) == 0 {
		t.Fatal("no weight was read")
	}
	for _, feature := range features {
		if !strings.Contains(help, "share_help("+feature[1]+",") {
			t.Errorf("shares.dl does not say what %s is for", feature[1])
		}
	}
}

func TestAWhatIfShowsItsChainAndAQuotedAnswerItsPassage(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	fill(t, r)
	p := dataOf[questionPage](t, s, "/question", "q", floodQuestion, "passage", floodPassage)
	same(t, p.Reply.Swings, saySwing, "less rain | less mud | more grass | less floods")
	if got := marked(p.Told, usedMark); p.Answer != "B" || got != "More rain causes more mud. | More mud leads to less grass. | More grass causes fewer floods." {
		t.Errorf("the answer is %q, and the passage is marked at %q", p.Answer, got)
	}
	if swingsOf([]answer.Step{{Words: "the question supposes more rain"}, {Words: "more rain gives more mud"}, {Words: "so there is less mud"}}) != nil {
		t.Error("a chain is drawn that ends otherwise than its steps")
	}

	placed := dataOf[questionPage](t, s, "/question", "q", "Suppose fewer seeds fall happens, how will it affect more trees grow. (A) more (B) less (C) no effect",
		"passage", "Seeds fall to the ground. Rain wets the soil. Roots appear. Trees grow.")
	same(t, placed.Reply.Swings, saySwing, "less of “Seeds fall to the ground” | less of “Trees grow”")
	if got := marked(markKnown("Sand is carried off by a Wind.", "carry off", "wind"), usedMark); got != "carried | off | Wind" {
		t.Errorf("the words that match are marked as %q", got)
	}

	const next = "I've removed the handle, what now?"
	x := dataOf[questionPage](t, s, "/question", "q", next).Excerpt
	if x == nil || marked(x.Sentences, usedMark) != "Loosen the nut by turning it to the left." || marked(x.Sentences, askedMark) != "Remove the handle." || len(x.Sentences) != 6 {
		t.Errorf("the excerpt is %+v", x)
	}
	other := ingest(t, r, "other.md", "1. Remove the handle.\n2. Paint the door.")
	if p := dataOf[questionPage](t, s, "/question", "q", next, "source", other); p.Answer != "Paint the door." {
		t.Errorf("from %s, the answer is %q", other, p.Answer)
	}
	if p := dataOf[questionPage](t, s, "/question", "q", "How long does the glue dry?", "passage", "Press the parts together. Let the glue dry for two hours."); marked(p.Told, usedMark) != "Let the glue dry for two hours." {
		t.Errorf("from a passage, the answer is %+v, marked as %+v", p.Reply, p.Told)
	}
	expect(t, s, link("/question", "q", "What is the capital of France?"), 200, "The evidence does not say.")
	expect(t, s, link("/question", "q", next, "source", "/etc"), 400, "no source of yours")
	expect(t, s, link("/question", "q", next, "passage", strings.Repeat("Stir. ", 12_000)), 400, "limit of 64 kB")
	for _, url := range []string{link("/question", "q", next, "proof", quotedLabel), link("/question", "q", floodQuestion, "passage", floodPassage, "proof", "B")} {
		expect(t, s, url, 200, "Step by step")
		_, body := get(s, url)
		nodesAreThere(t, s, body)
	}
}

func TestAnEditedQuestionLosesItsKeyAndEditedRulesSaySo(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	fill(t, r)
	saved := dataOf[questionPage](t, s, "/question", "run", "roles", "case", "2")
	again := dataOf[questionPage](t, s, "/question", "run", "roles", "case", "2", "q", strings.ReplaceAll(saved.Inline, "\n", "\r\n"))
	edited := dataOf[questionPage](t, s, "/question", "run", "roles", "case", "2", "q", "A liquid becomes ice. (A) melting (B) freezing")
	if saved.Reply.Key == nil || again.Edited || again.Reply.Key == nil || !edited.Edited || edited.Reply.Key != nil {
		t.Errorf("the keys are %v as saved, %v sent again and %v rewritten", saved.Reply.Key, again.Reply.Key, edited.Reply.Key)
	}
	const first = "score(Q, 'A', 1) :- option(Q, 'A', _)."
	expect(t, s, link("/question", "q", saved.Inline, "program", first), 200, "by your own rules")
	if p := dataOf[questionPage](t, s, "/question", "q", saved.Inline, "program", first, "with", "roles"); p.RulesText != first || p.Answer != "B" {
		t.Errorf("answered with roles, the box holds %q and the answer is %q", p.RulesText, p.Answer)
	}
	for _, blank := range []int{0, 58} {
		wrong := strings.Repeat("\r\n", blank) + "score(Q, L, 1) :- optoin(Q, L, _)."
		expect(t, s, link("/question", "q", saved.Inline, "program", wrong), 400, fmt.Sprintf(`data-fault="%d"`, blank+1))
		expect(t, s, link("/query", "goal", "score(A, B, C)", "rules", wrong), 400, fmt.Sprintf(`data-fault="%d"`, blank+1))
	}
}
