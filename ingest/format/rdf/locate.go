package rdf

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/piprate/json-gold/ld"

	"procreason/query/diag"
)

// explain finds the line of an error, which the JSON-LD processor does not give. It destroys the document on the way.
func explain(ctx context.Context, err error, document any, text, source string) error {
	s := faultSearch{persists: func() bool {
		if ctx.Err() != nil {
			return false
		}
		_, again := quadsOf(document)
		return again != nil && kindOf(again) == kindOf(err)
	}}
	s.descend(document)
	line := lineAt(text, offsetOf(text, s.path))
	if _, external := errors.AsType[*externalContext](err); external {
		return diag.At(source, line, "%v", err).WithHint(`copy that context into "@context"`)
	}
	return diag.At(source, line, "this is not valid JSON-LD: %.200s", err.Error())
}

func kindOf(err error) string {
	if fault, ok := errors.AsType[*ld.JsonLdError](err); ok {
		return string(fault.Code)
	}
	return err.Error()
}

// faultSearch finds a fault by cutting away half of the document, again and again, as long as the rest still fails. That
// costs a few readings in all.
type faultSearch struct {
	persists func() bool
	// path leads to the smallest value that holds the fault, by keys and indexes.
	path []string
}

func (s *faultSearch) descend(value any) {
	switch v := value.(type) {
	case []any:
		all := slices.Clone(v)
		if i := s.narrow(len(v), func(from, to int) { clear(v); copy(v[from:to], all[from:to]) }); i >= 0 {
			s.path = append(s.path, strconv.Itoa(i))
			s.descend(v[i])
		}
	case map[string]any:
		// The context stays, as it gives the other keys their meaning.
		all := maps.Clone(v)
		keys := slices.DeleteFunc(slices.Sorted(maps.Keys(v)), func(key string) bool { return key == "@context" })
		keep := func(from, to int) {
			maps.DeleteFunc(v, func(key string, _ any) bool { return key != "@context" })
			for _, key := range keys[from:to] {
				v[key] = all[key]
			}
		}
		if keep(0, 0); v["@context"] != nil && s.persists() {
			s.path = append(s.path, "@context")
			s.descend(v["@context"])
		} else if i := s.narrow(len(keys), keep); i >= 0 {
			s.path = append(s.path, keys[i])
			s.descend(v[keys[i]])
		}
	}
}

// narrow returns the one member that is enough for the fault, and keeps only that; or -1.
func (s *faultSearch) narrow(members int, keep func(from, to int)) int {
	from, to := 0, members
	for keep(from, to); to-from > 1; {
		middle := (from + to) / 2
		if keep(from, middle); s.persists() {
			to = middle
		} else if keep(middle, to); s.persists() {
			from = middle
		} else {
			return -1
		}
	}
	return to - 1
}

// offsetOf returns where the value at the end of a path starts, in a text that is known to be JSON.
func offsetOf(text string, path []string) int {
	decoder := json.NewDecoder(strings.NewReader(text))
	for _, step := range path {
		opening, _ := decoder.Token()
		for i := 0; decoder.More(); i++ {
			var name json.Token = strconv.Itoa(i)
			if opening == json.Delim('{') {
				name, _ = decoder.Token()
			}
			if name == step || decoder.Decode(new(json.RawMessage)) != nil {
				break
			}
		}
	}
	return len(text) - len(strings.TrimLeft(text[decoder.InputOffset():], " \t\n:,"))
}
