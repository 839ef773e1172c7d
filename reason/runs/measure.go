package runs

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mathext"

	"procreason/reason/measure"
)

// Accuracy counts the cases that have a gold label.
func Accuracy(cases []*Case) measure.Accuracy {
	var a measure.Accuracy
	for _, c := range cases {
		if c.Gold != "" {
			a.Add(c.Right())
		}
	}
	return a
}

// Cause is one reason for wrong cases.
type Cause struct {
	Name  string `json:"name"`
	Help  string `json:"help"`
	Cases int    `json:"cases"`
	// Percent is its share of the wrong cases.
	Percent float64 `json:"percent"`
}

// Causes counts the wrong ones among some of the run's cases by cause, the largest first.
func (r *Run) Causes(cases []*Case) []Cause {
	counts, wrong := map[string]int{}, 0
	for _, c := range cases {
		if c.Wrong {
			counts[c.Cause]++
			wrong++
		}
	}
	var causes []Cause
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		causes = append(causes, Cause{name, r.CauseHelp[name], counts[name], 100 * float64(counts[name]) / float64(wrong)})
	}
	slices.SortStableFunc(causes, func(a, b Cause) int { return cmp.Compare(b.Cases, a.Cases) })
	return causes
}

// Change is one case in two runs.
type Change struct {
	Before *Case `json:"before"`
	After  *Case `json:"after"`
}

// Comparison sets two runs side by side, on the cases with a gold label that both have.
type Comparison struct {
	Before measure.Accuracy `json:"before"`
	After  measure.Accuracy `json:"after"`
	Fixed  []Change         `json:"fixed"`
	Broken []Change         `json:"broken"`
	// Unpaired counts the cases with a gold label that only one run has.
	Unpaired int `json:"unpaired"`
	// P is the two-sided p-value of McNemar's exact test.
	P float64 `json:"p"`
}

// Significant reports whether chance is an unlikely cause of the difference.
func (c *Comparison) Significant() bool { return c.P < 0.05 }

// Compare pairs cases by their wording, so the files may have been renamed or shuffled between the runs.
func Compare(before, after *Run) (*Comparison, error) {
	waiting := make(map[string][]*Case, len(before.Cases))
	for _, c := range before.Cases {
		if c.Gold != "" {
			key := c.wording()
			waiting[key] = append(waiting[key], c)
		}
	}
	result := &Comparison{}
	for _, now := range after.Cases {
		key := now.wording()
		if now.Gold == "" || len(waiting[key]) == 0 {
			continue
		}
		was := waiting[key][0]
		waiting[key] = waiting[key][1:]
		result.Before.Add(was.Right())
		result.After.Add(now.Right())
		if was.Wrong && !now.Wrong {
			result.Fixed = append(result.Fixed, Change{was, now})
		} else if now.Wrong && !was.Wrong {
			result.Broken = append(result.Broken, Change{was, now})
		}
	}
	if result.After.Total == 0 {
		return nil, fmt.Errorf("the runs %s and %s share no case that has a gold label", before.Name, after.Name)
	}
	result.Unpaired = Accuracy(before.Cases).Total + Accuracy(after.Cases).Total - 2*result.After.Total
	result.P = signTest(len(result.Fixed), len(result.Broken))
	return result, nil
}

func (c *Case) wording() string {
	parts := make([]string, len(c.Options))
	for i, o := range c.Options {
		parts[i] = o.Text
	}
	slices.Sort(parts)
	return c.Passage + "\x00" + c.Text + "\x00" + strings.Join(parts, "\x00")
}

// signTest returns the chance that a fair coin splits as unevenly as this, either way.
func signTest(heads, tails int) float64 {
	if heads == tails {
		return 1
	}
	few, many := float64(min(heads, tails)), float64(max(heads, tails))
	return min(1, 2*mathext.RegIncBeta(many, few+1, 0.5)) // the binomial distribution's lower tail
}
