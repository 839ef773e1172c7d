package train

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"

	"procreason/ingest/english/words"
	"procreason/reason"
	"procreason/reason/steps"
)

// fault is a way to spoil a procedure, and the check that should then speak.
type fault struct {
	name, check string
	// plant returns each spoiled text that it can make of a procedure.
	plant func(*specimen) []string
}

func faults() []fault {
	return []fault{
		{"dropped_item", "unlisted", (*specimen).dropItem},
		{"added_item", "unused", (*specimen).addItem},
		{"early_discard", "discarded", (*specimen).discardEarly},
		{"swapped_steps", "too-early", (*specimen).swapSteps},
		{"wrong_reference", "no-such-step", (*specimen).referWrongly},
		{"dropped_restoring", "not-restored", (*specimen).leaveUnrestored},
		{"late_warning", "late-warning", (*specimen).warnLate},
	}
}

// specimen is a sound procedure. Faults are planted by its lines and words, and never by what the checks know of it.
type specimen struct {
	*reason.Procedure
	lines  []string
	random *rand.Rand
}

var (
	itemMark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(\d+[.)]|[-*+])\s+`) })
	// definitePhrase matches "the" and one or two words, up to a mark or a function word.
	definitePhrase = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\bthe ((?:[a-z]+ )??[a-z]+)(?:[.,]| (?:and|or|in|into|on|onto|to|for|from|with|until|at)\b)`)
	})
)

// with returns the text with some lines, counted from 1, replaced.
func (s *specimen) with(changes map[int]string) string {
	lines := slices.Clone(s.lines)
	for line, text := range changes {
		lines[line-1] = text
	}
	return strings.Join(lines, "\n")
}

func (s *specimen) extended(step *steps.Step, sentence string) string {
	line := strings.TrimRight(s.lines[step.Line-1], " \r:")
	return strings.TrimSuffix(line, ".") + ". " + sentence
}

func (s *specimen) pick(choices ...string) string { return choices[s.random.IntN(len(choices))] }

// items returns the steps that are list items of one line, which can be edited without reading the markup.
func (s *specimen) items() []*steps.Step {
	return slices.DeleteFunc(slices.Clone(s.Steps), func(step *steps.Step) bool {
		if step.Line >= len(s.lines) {
			return true
		}
		next := s.lines[step.Line]
		return !itemMark().MatchString(s.lines[step.Line-1]) || strings.TrimSpace(next) != "" && !itemMark().MatchString(next)
	})
}

func (s *specimen) supplies() []*steps.Item {
	return slices.DeleteFunc(slices.Clone(s.Listed), func(item *steps.Item) bool { return item.Kind == "prerequisite" })
}

// dropItem takes out an entry with a word that a step has and no other entry has.
func (s *specimen) dropItem() (texts []string) {
	inSteps, entries := map[string]bool{}, map[string]int{}
	for _, step := range s.Steps {
		for _, word := range words.Content(step.Text) {
			inSteps[word] = true
		}
	}
	for _, item := range s.Listed {
		for _, word := range words.Content(item.Text) {
			entries[word]++
		}
	}
	for _, item := range s.supplies() {
		name, _, _ := strings.Cut(item.Text, "(")
		if all := words.Sequence(name); len(all) > 0 && inSteps[all[len(all)-1]] && entries[all[len(all)-1]] == 1 {
			texts = append(texts, strings.Join(slices.Delete(slices.Clone(s.lines), item.Line-1, item.Line), "\n"))
		}
	}
	return texts
}

// addItem lists a thing that the text does not name.
func (s *specimen) addItem() (texts []string) {
	for _, item := range s.supplies() {
		line := s.lines[item.Line-1]
		thing := s.pick("2 carrots", "Honey", "1 tsp nutmeg", "Tweezers", "A hammer", "Acetone", "4 washers", "Sandpaper")
		if mark := itemMark().FindString(line); mark != "" {
			texts = append(texts, s.with(map[int]string{item.Line: line + "\n" + mark + thing}))
		}
	}
	return texts
}

// discardEarly throws a thing away at the end of the step before one that names it.
func (s *specimen) discardEarly() (texts []string) {
	items := s.items()
	for i := 1; i < len(items); i++ {
		match := definitePhrase().FindStringSubmatch(items[i].Text)
		if match != nil && slices.Contains(items[i].After, items[i-1]) {
			sentence := s.pick("Discard", "Throw away", "Dispose of") + " the " + match[1] + "."
			texts = append(texts, s.with(map[int]string{items[i-1].Line: s.extended(items[i-1], sentence)}))
		}
	}
	return texts
}

// swapSteps exchanges a list item, with all that stands below it, and one of the same list that it needs. The numbers stay.
func (s *specimen) swapSteps() (texts []string) {
	for _, step := range s.Steps {
		for _, needed := range step.Needs {
			first, second := s.itemLines(needed), s.itemLines(step)
			if first == nil || second == nil || step.Parent != needed.Parent || step.Task != needed.Task || needed.Line+len(first) > step.Line {
				continue
			}
			firstMark, secondMark := itemMark().FindString(first[0]), itemMark().FindString(second[0])
			first[0], second[0] = secondMark+first[0][len(firstMark):], firstMark+second[0][len(secondMark):]
			between, after := s.lines[needed.Line-1+len(first):step.Line-1], s.lines[step.Line-1+len(second):]
			texts = append(texts, strings.Join(slices.Concat(s.lines[:needed.Line-1], second, between, first, after), "\n"))
		}
	}
	return texts
}

// itemLines returns a copy of the lines of a step's list item: its first, and those that are indented further. Another step has none.
func (s *specimen) itemLines(step *steps.Step) []string {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	lines := s.lines[step.Line-1:]
	if !itemMark().MatchString(lines[0]) {
		return nil
	}
	end := 1
	for end < len(lines) && (strings.TrimSpace(lines[end]) == "" || indent(lines[end]) > indent(lines[0])) {
		end++
	}
	return slices.Clone(lines[:end])
}

func (s *specimen) referWrongly() (texts []string) {
	for _, step := range s.items() {
		form := s.pick("Repeat step %d.", "If that fails, go to step %d.", "Do this as in step %d.", "Skip steps 1 and %d if you are in a hurry.")
		sentence := fmt.Sprintf(form, len(s.Steps)+3+s.random.IntN(5))
		texts = append(texts, s.with(map[int]string{step.Line: s.extended(step, sentence)}))
	}
	return texts
}

// leaveUnrestored disturbs two things in one step, and restores only one of them in the last.
func (s *specimen) leaveUnrestored() (texts []string) {
	pairs := [][2]string{
		{"Switch off the pump.", "Switch the pump back on."}, {"Remove the guard.", "Refit the guard."}, {"Open the hatch.", "Close the hatch."},
		{"Disable the alarm.", "Enable the alarm again."}, {"Unplug the fan.", "Plug the fan back in."}, {"Stop the scheduler.", "Restart the scheduler."},
	}
	items := s.items()
	for _, step := range items[:max(0, len(items)-1)] {
		order, last := s.random.Perm(len(pairs)), items[len(items)-1]
		kept, dropped := pairs[order[0]], pairs[order[1]]
		texts = append(texts, s.with(map[int]string{step.Line: s.extended(step, kept[0]+" "+dropped[0]), last.Line: s.extended(last, kept[1])}))
	}
	return texts
}

// warnLate puts a warning below a step, which repeats the step's first words.
func (s *specimen) warnLate() (texts []string) {
	for _, step := range s.items() {
		opening := strings.Fields(strings.ToLower(step.Text))
		if len(opening) < 4 || !itemMark().MatchString(s.lines[step.Line-1]) {
			continue
		}
		form := s.pick("Put on gloves before you %s.", "Never %s while the power is on.", "You can be badly hurt when you %s.")
		warning := fmt.Sprintf(form, strings.TrimRight(strings.Join(opening[:4], " "), ".,:;"))
		line := s.lines[step.Line-1]
		indent := strings.Repeat(" ", len(itemMark().FindString(line)))
		texts = append(texts, s.with(map[int]string{step.Line: line + "\n\n" + indent + "> **Warning:** " + warning + "\n"}))
	}
	return texts
}
