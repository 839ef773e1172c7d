package direction

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"procreason/ingest/english/words"
)

type amount struct {
	span
	value float64
	unit  string
}

// Amount returns the first number in a text, in digits or in words.
func Amount(source string) (float64, bool) {
	if all := cut(source).amounts(); len(all) > 0 {
		return all[0].value, true
	}
	return 0, false
}

func (t *text) amounts() (found []amount) {
	for i := 0; i < len(t.tokens); i++ {
		value, ok := numberOf(t.word(i))
		// In "the other one" and "the first wave" nothing is counted.
		if !ok || t.word(i) == "one" && !isContent(t.word(i+1)) {
			continue
		}
		a := amount{span: span{i, i + 1}, value: value}
		for ; t.word(a.to) == "hundred" || is("thousands", t.word(a.to)); a.to++ {
			times, _ := numberOf(t.word(a.to))
			a.value *= times
		}
		a.unit, i = words.Base(t.word(a.to)), a.to-1
		found = append(found, a)
	}
	return found
}

func numberOf(word string) (float64, bool) {
	lists := known().lists
	if i := max(slices.Index(lists["number"], word), slices.Index(lists["ordinal"], word)); i >= 0 {
		return float64(i), true
	}
	if i := slices.Index(lists["tens"], word); i >= 0 {
		return float64(10 * (i + 1)), true
	}
	if i := slices.Index(lists["thousands"], word); i >= 0 {
		return math.Pow(1000, float64(i+1)), true
	}
	digits := strings.TrimRightFunc(strings.ReplaceAll(word, ",", ""), func(r rune) bool { return !unicode.IsDigit(r) })
	value, err := strconv.ParseFloat(digits, 64)
	return value, err == nil
}

// addNumbers makes a cue of each number that has another to be compared with: one of the same unit, or the only other.
func (r *reading) addNumbers() {
	all := r.amounts()
	for i, a := range all {
		rival := slices.IndexFunc(all, func(b amount) bool { return b.unit == a.unit && b.value != a.value })
		if rival < 0 && len(all) == 2 && all[0].value != all[1].value {
			rival = 1 - i
		}
		if rival >= 0 {
			r.cues = append(r.cues, Cue{Kind: Number, Base: "number", Sign: cmp.Compare(a.value, all[rival].value), span: a.span})
		}
	}
}
