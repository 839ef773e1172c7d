package parser

import (
	"strings"
	"testing"
)

func TestACitationStaysWithItsSentence(t *testing.T) {
	for _, marked := range []string{
		"Ice floats.[12] | Stones sink.",
		"Ice floats. [12] | Stones sink. [3, 5-7]",
		`He said "Ice floats."[1][2] | Stones sink.`,
		"Ice floats [1]. | Stones sink [2] in water.",
		"[1] Open the lid. | [2] Fill the tank.",
		"Print it. | [Enter] starts the job.",
	} {
		var texts []string
		for _, s := range Split(strings.ReplaceAll(marked, " |", "")) {
			texts = append(texts, s.Text)
		}
		if got := strings.Join(texts, " | "); got != marked {
			t.Errorf("got %q, want %q", got, marked)
		}
	}
}
