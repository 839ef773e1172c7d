package units

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
	"procreason/ingest/english"
	"procreason/ingest/english/parser"
)

func cutText(m *Model, text string) (clauses []*Clause, texts []string) {
	sentences := parser.Analyse(text)
	for i := range sentences {
		for _, c := range m.Cut(&sentences[i]) {
			clauses, texts = append(clauses, &c), append(texts, c.Sentence.Phrase(c.Span))
		}
	}
	return clauses, texts
}

func TestUnitsAndMoods(t *testing.T) {
	for marked, moods := range map[string][]Mood{
		"If the fuse has blown, | replace it.":            {Present, Imperative},
		"To open the lid, | press the red button.":        {Infinitive, Imperative},
		"Remove the cover | and clean the filter.":        {Imperative, Imperative},
		"You can seal the joint | by applying some glue.": {Modal, Gerund},
		"Mix the flour and the sugar in a bowl.":          {Imperative},
		"The pump stopped | because the tank was empty.":  {Past, Past},
		"💡 Tip: | Rain dissolves limestone.":              {Fragment, Present},
		"Is the lamp on?":                                 {Question},
	} {
		clauses, texts := cutText(Builtin(), strings.ReplaceAll(marked, " |", ""))
		var got []Mood
		for _, c := range clauses {
			got = append(got, c.Mood)
		}
		if cut := strings.Join(texts, " | "); cut != marked || !slices.Equal(got, moods) {
			t.Errorf("got %q %v, want %q %v", cut, got, marked, moods)
		}
	}
}

// isProjectiveTree reports whether heads have one root that all reach, and no link that crosses another or the root.
func isProjectiveTree(heads []int) bool {
	reaches := func(from, to int) bool {
		for range len(heads) + 1 {
			if from == to || from == Absent {
				return from == to
			}
			from = heads[from]
		}
		return false
	}
	root := slices.Index(heads, Absent)
	for unit, head := range heads {
		if root < 0 || !reaches(unit, root) {
			return false
		}
		for between := min(unit, head) + 1; head != Absent && between < max(unit, head); between++ {
			if !reaches(between, head) {
				return false
			}
		}
	}
	return true
}

func TestBestTreeBeatsEveryOther(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 4).Draw(t, "units")
		scores := rapid.SliceOfN(rapid.IntRange(-9, 9), n*(n+1), n*(n+1)).Draw(t, "scores")
		score := func(head, dependent int) float32 { return float32(scores[(head+1)*n+dependent]) }
		total := func(heads []int) (sum float32) {
			for dependent, head := range heads {
				sum += score(head, dependent)
			}
			return sum
		}
		c := chartFor(n)
		gains := make([]float64, len(c.parts))
		for i, p := range c.parts {
			gains[i] = float64(score(p.head(), p.b))
		}
		found := c.bestTree(gains)
		if !isProjectiveTree(found) {
			t.Fatalf("%v is no projective tree", found)
		}
		for _, heads := range everyTree(n, nil) {
			if total(heads) > total(found) {
				t.Fatalf("%v beats %v", heads, found)
			}
		}
	})
}

func TestLongRunsMakeOneTree(t *testing.T) {
	clauses, _ := cutText(Builtin(), strings.Repeat("The tank fills when the valve opens. It is heavy. ", window+3))
	if heads := Builtin().Attach(clauses); !isProjectiveTree(heads) {
		t.Errorf("%v is no projective tree", heads)
	}
}

func TestTrainingLearnsAScheme(t *testing.T) {
	// In this scheme, unlike GUM's, a unit starts at every "with" and governs the one before it.
	var tree Tree
	for _, text := range []string{"Cut the rope with a knife.", "She paints walls with a brush.", "Fill it with water.", "We eat soup with spoons."} {
		s := &parser.Analyse(text)[0]
		at := slices.IndexFunc(s.Tokens, func(t english.Token) bool { return t.Text == "with" })
		tree.Heads = append(tree.Heads, len(tree.Heads)+1, Absent)
		tree.Clauses = append(tree.Clauses, new(NewClause(s, english.Span{To: at})), new(NewClause(s, english.Span{From: at, To: len(s.Tokens)})))
	}
	pack, err := Train(t.Context(), []Tree{tree}, nil)
	if again, _ := Train(t.Context(), []Tree{tree}, nil); err != nil || again != pack {
		t.Fatalf("two trainings differ, or failed: %v", err)
	}
	clauses, texts := cutText(Open(pack), "He wipes shelves with a cloth.")
	if heads := Open(pack).Attach(clauses); !slices.Equal(texts, []string{"He wipes shelves", "with a cloth."}) || !slices.Equal(heads, []int{1, Absent}) {
		t.Errorf("got %q with heads %v", texts, heads)
	}
}
