package output

import (
	"encoding/csv"
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
)

func render(format Format, cells ...Cell) string {
	var b strings.Builder
	w := New(&b, format, []string{"a", "b"}[:len(cells)]...)
	_ = w.Row(cells...)
	_ = w.Close()
	return b.String()
}

func TestFormats(t *testing.T) {
	for format, want := range map[Format]string{
		Table: "a          b\n---------  --\n=1+1\\t\"x\"  -2\n",
		TSV:   "a\tb\n=1+1\\t\"x\"\t-2\n",
		CSV:   "a,b\n\"'=1+1\t\"\"x\"\"\",-2\n",
		JSON:  "[\n{\"a\":\"=1+1\\t\\\"x\\\"\",\"b\":-2}\n]\n",
		JSONL: "{\"a\":\"=1+1\\t\\\"x\\\"\",\"b\":-2}\n",
	} {
		if got := render(format, Text("=1+1\t\"x\""), Int(-2)); got != want {
			t.Errorf("%s: got %q, want %q", format, got, want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		s := rapid.StringOf(rapid.RuneFrom([]rune("a=@, \"\\\n\r\t\x1b\x7f\u009b\u202eé"))).Draw(t, "text")
		for _, format := range Formats {
			if got := render(format, Text(s), Cell{}); strings.ContainsAny(got, "\r\x1b\x7f\u009b\u202e") {
				t.Fatalf("%s lets a control character through: %q", format, got)
			}
		}
		var row struct{ A string }
		if err := json.Unmarshal([]byte(render(JSONL, Text(s))), &row); err != nil || row.A != s {
			t.Fatalf("JSON gave back %q, %v", row.A, err)
		}
		rows, err := csv.NewReader(strings.NewReader(render(CSV, Text(s), Int(1)))).ReadAll()
		if err != nil || len(rows) != 2 || strings.HasPrefix(rows[1][0], "=") || !strings.HasSuffix(rows[1][0], Safe(s)) {
			t.Fatalf("CSV gave back %q, %v", rows, err)
		}
	})
}
