package browser

import (
	"net/http"
	"testing"

	"procreason/reason"
)

func BenchmarkAnswers(b *testing.B) {
	s, r := newServer(b, reason.BuiltinAll)
	fill(b, r)
	fillWithTasks(b, r)
	for _, page := range [][2]string{
		{"question", link("/question", "q", riverQuestion+"melting")},
		{"proof", link("/question", "q", riverQuestion+"melting", "proof", "C")},
		{"what-if", link("/question", "q", floodQuestion, "passage", floodPassage)},
		{"manual", link("/question", "q", "I've removed the handle, what now?")},
		{"passage", link("/question", "q", "What causes mud?", "passage", floodPassage)},
		{"quiz", new(quizPage).Example()},
		{"run", "/run?name=lines"},
		{"query", link("/query", "goal", "role(P, Role, Text)")},
	} {
		b.Run(page[0], func(b *testing.B) {
			get(s, page[1])
			for b.Loop() {
				if status, body := get(s, page[1]); status != http.StatusOK {
					b.Fatal(body)
				}
			}
		})
	}
}
