package questions

import (
	"fmt"
	"slices"
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// The things that a reader reports. Each is one warning for a file, however often it happens.
const (
	unreadLine     = "not read, as it is no part of a question"
	unreadColumn   = "not read, as it is not known what this column holds"
	unreadField    = "not read, as it is not known what this field holds"
	likelyFeedback = `not read, as it seems to explain the answer above; if it belongs to the next question, start it with "Context:"`
	likelyPassage  = `read as the next question's passage; if it explains the answer above, start it with "Explanation:"`
	severalKeys    = "not scored, as several options are right"
	noOptions      = "no options, so the answer is a short text, and is not scored"
	noKey          = "no key, though other questions have one"
)

// shownPlaces is how many places a warning names.
const shownPlaces = 5

// report gathers what a file holds that is not accounted for. A nil report takes no notes.
type report struct {
	findings []*finding
	// skipped names the sheets of a workbook that are no part of its table, or what a text leaves out of its origin.
	skipped []string
	// origin is set if lines are cited by their page, slide or paragraph.
	origin *textfile.Origin
}

type finding struct {
	problem string
	first   diag.Position
	// places holds the first few lines or names, and count is the number of them all.
	places []string
	count  int
	seen   map[string]bool
}

// line notes a problem with the line or the question at a position.
func (r *report) line(problem string, at diag.Position) {
	if r != nil {
		r.about(problem, at).add(r.origin.Cite(at.Line))
	}
}

// name notes a column or a field, once.
func (r *report) name(problem string, at diag.Position, name string) {
	if r == nil {
		return
	}
	if f := r.about(problem, at); !f.seen[name] {
		f.seen[name] = true
		f.add(fmt.Sprintf("%.40q", name))
	}
}

func (r *report) about(problem string, at diag.Position) *finding {
	i := slices.IndexFunc(r.findings, func(f *finding) bool { return f.problem == problem })
	if i < 0 {
		i, r.findings = len(r.findings), append(r.findings, &finding{problem: problem, first: at, seen: map[string]bool{}})
	}
	return r.findings[i]
}

func (f *finding) add(place string) {
	if n := len(f.places); n > 0 && f.places[n-1] == place {
		return
	}
	if f.count++; f.count <= shownPlaces {
		f.places = append(f.places, place)
	}
}

// warnings words the findings. Questions without a key are worth a word only where others have one.
func (r *report) warnings(anyKey bool) (messages []string) {
	for _, sheet := range r.skipped {
		messages = append(messages, "skipped "+sheet)
	}
	for _, f := range r.findings {
		if f.problem == noKey && !anyKey {
			continue
		}
		places := strings.Join(f.places, ", ")
		if f.count > shownPlaces {
			places += fmt.Sprintf(" and %d more", f.count-shownPlaces)
		}
		if f.count == 1 && len(f.seen) == 0 {
			messages = append(messages, fmt.Sprintf("%s:%d: %s", f.first.File, r.origin.Place(f.first.Line), f.problem))
		} else {
			messages = append(messages, fmt.Sprintf("%s: %s: %s", f.first.File, places, f.problem))
		}
	}
	return messages
}
