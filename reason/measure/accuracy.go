// Package measure holds the measures that every task reports.
package measure

import (
	"fmt"
	"math"
)

// Accuracy counts right answers.
type Accuracy struct{ Right, Total int }

// Add counts one answer.
func (a *Accuracy) Add(right bool) {
	a.Total++
	if right {
		a.Right++
	}
}

// Percent returns the share of right answers, or NaN if there are none to count.
func (a Accuracy) Percent() float64 { return 100 * float64(a.Right) / float64(a.Total) }

// Interval returns Wilson's 95% interval in percent. Unlike the normal one, it holds for few answers and near 100%.
func (a Accuracy) Interval() (low, high float64) {
	const z = 1.959964
	n, p := float64(a.Total), a.Percent()/100
	centre := p + z*z/(2*n)
	reach := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	scale := 100 / (1 + z*z/n)
	return max(0, (centre-reach)*scale), min(100, (centre+reach)*scale)
}

func (a Accuracy) String() string {
	low, high := a.Interval()
	return fmt.Sprintf("%.2f%% (%d of %d; 95%% interval %.1f to %.1f)", a.Percent(), a.Right, a.Total, low, high)
}

// Sure is the confidence from which an answer counts as a sure one.
const Sure = 0.8

// Confident counts all answers, and the sure ones apart.
type Confident struct{ Accuracy, Sure Accuracy }

// Add counts one answer.
func (c *Confident) Add(right bool, confidence float64) {
	if c.Accuracy.Add(right); confidence >= Sure {
		c.Sure.Add(right)
	}
}
