package questions

import (
	"slices"
	"strconv"
	"strings"

	"procreason/ingest/format/textfile"
)

// The ways in which a key may name an option.
const (
	byLabel = iota
	byText
	byPlace
	// byIndex counts from 0, as programs do.
	byIndex
	ways
)

// keyWays says of each way whether it is allowed.
type keyWays [ways]bool

var anyWay = keyWays{true, true, true, true}

// keyHabit holds the ways of reading that fit every key of a file, and the ways that fit every key that is a number.
type keyHabit struct{ keys, numbers keyWays }

func habitOf(all drafts) keyHabit {
	habit := keyHabit{anyWay, anyWay}
	for q, err := range all {
		if err != nil || q.tidy() != nil || q.Key == "" || q.namesSeveral() {
			continue
		}
		for way, option := range q.keyReadings() {
			if option < 0 {
				habit.keys[way] = false
				habit.numbers[way] = habit.numbers[way] && !isNumber(plainLabel(q.Key))
			}
		}
	}
	return habit
}

// keyReadings returns the option that the key names in each way, or -1.
func (q *Question) keyReadings() [ways]int {
	find := func(test func(Option) bool) int { return slices.IndexFunc(q.Options, test) }
	label := plainLabel(q.Key)
	if roman := slices.Index(romanNumerals(), strings.ToLower(label)); roman >= 0 && isNumber(q.Options[0].Label) {
		label = strconv.Itoa(roman + 1)
	}
	found := [ways]int{byPlace: -1, byIndex: -1}
	found[byLabel] = find(func(o Option) bool { return o.Label == label })
	if found[byText] = find(func(o Option) bool { return o.Text == q.Key }); found[byText] < 0 {
		found[byText] = find(func(o Option) bool { return sameText(o.Text, q.Key) })
	}
	if found[byLabel] < 0 && found[byText] < 0 {
		found[byLabel] = q.labelWithWords()
	}
	// Where option C is left out, the key C is a mistake, and does not mean the third.
	if found[byLabel] < 0 && isNumber(label) != isNumber(q.Options[0].Label) {
		found[byPlace] = q.optionAt(placeOf(label))
	}
	if index, err := strconv.Atoi(q.Key); err == nil && q.keyMayBeIndex {
		found[byIndex] = q.optionAt(index)
	}
	return found
}

// optionAt returns the option at a place counted from 0, or -1. An option that is left out keeps its place.
func (q *Question) optionAt(place int) int {
	if first := placeOf(q.Options[0].Label); (first < 0 || first > 1) && place < len(q.Options) { // such as F, G, H, J
		return max(place, -1)
	}
	return slices.IndexFunc(q.Options, func(o Option) bool { return place >= 0 && placeOf(o.Label) == place })
}

// labelWithWords reads a key such as "B heat", "B (heat)" or "B. Because it melts", unless the words name another option.
func (q *Question) labelWithWords() int {
	first, words, _ := strings.Cut(q.Key, " ")
	if slices.Contains([]string{"option", "choice"}, strings.ToLower(first)) {
		first, words, _ = strings.Cut(words, " ")
	}
	bare := strings.TrimLeft(words, "-–—: ")
	labelled := slices.IndexFunc(q.Options, func(o Option) bool { return o.Label == plainLabel(first) })
	named := slices.IndexFunc(q.Options, func(o Option) bool { return sameText(o.Text, bare) || sameText("("+o.Text+")", bare) })
	if labelled >= 0 && strings.HasPrefix(strings.ToLower(strings.TrimLeft(bare, "(")), strings.ToLower(q.Options[labelled].Text)) && named < 0 {
		return labelled
	}
	isReason := named < 0 && (bare != words || strings.ContainsAny(first, ".):,") || strings.HasPrefix(bare, "(") || strings.HasPrefix(bare, "because ")) && strings.Count(bare, " ") > 1 && markersIn(bare) == nil
	if labelled == named || isReason {
		return labelled
	}
	return -1
}

// resolveKey turns the key into a label. Where it may mean two options, the other keys of the file decide.
func (q *Question) resolveKey(habit func() keyHabit) error {
	found := q.keyReadings()
	meant := distinct(found, anyWay)
	switch {
	case len(meant) > 1:
		for _, usual := range []keyWays{habit().keys, habit().numbers} {
			if settled := distinct(found, usual); len(settled) == 1 {
				meant = settled
				break
			}
		}
	case q.Key == "0" && found[byText] < 0 && found[byIndex] >= 0 && !habit().numbers[byIndex]:
		return q.errorf("the key 0 counts from 0, but other keys of the file do not").WithHint(giveLabels)
	}
	switch {
	case len(meant) == 0:
		return q.errorf("the key %q names no option", q.Key).
			WithHint("give one label (%s to %s), a number counted from 1, or the option's text", q.Options[0].Label, q.Options[len(q.Options)-1].Label)
	case len(meant) > 1 && found[byLabel] < 0:
		return q.errorf("the key %q may be %s, and the file's other keys do not say which", q.Key, q.describe(found)).WithHint(giveLabels)
	}
	q.Key = q.Options[meant[0]].Label
	return nil
}

const giveLabels = "give the keys as the options' labels, such as B"

// describe words the readings of a key that is no label.
func (q *Question) describe(found [ways]int) string {
	var readings []string
	for way, how := range [ways]string{byText: "by its text", byPlace: "counted from 1", byIndex: "counted from 0"} {
		if found[way] >= 0 {
			readings = append(readings, "option "+q.Options[found[way]].Label+" "+how)
		}
	}
	return strings.Join(readings, " or ")
}

// distinct returns the options that are named in the allowed ways, that of the label first.
func distinct(found [ways]int, allowed keyWays) []int {
	var options []int
	for way, option := range found {
		if allowed[way] && option >= 0 && !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	return options
}

// sameText overlooks case, a full stop, and the ".0" that a spreadsheet gives to a whole number.
func sameText(a, b string) bool {
	bare := func(text string) string { return strings.TrimSuffix(strings.TrimSuffix(text, "."), ".0") }
	return strings.EqualFold(bare(a), bare(b))
}

// plainLabel turns "(b)" and "OPTION_B" into "B", and a spreadsheet's "2.0" into "2".
func plainLabel(label string) string {
	label = strings.ToUpper(textfile.Squeeze(label))
	for _, prefix := range []string{"OPTION", "CHOICE", "ANSWER", "LETTER"} {
		label = strings.TrimPrefix(label, prefix)
	}
	return strings.Trim(strings.TrimSuffix(label, ".0"), "()[].,:_*` ")
}

func isNumber(label string) bool { return label != "" && strings.Trim(label, "0123456789") == "" }

// placeOf returns 0 for the labels A and 1, and so on, or -1.
func placeOf(label string) int {
	if len(label) == 1 && label[0] >= 'A' && label[0] <= 'Z' {
		return int(label[0] - 'A')
	}
	if n, err := strconv.Atoi(label); err == nil && n > 0 {
		return n - 1
	}
	return -1
}
