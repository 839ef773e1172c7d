package questions

import "strings"

// lines gives the lines of a file by their place. It reads them as they are asked for, and lets go of those that are done with.
type lines struct {
	unread string
	number int
	// window holds the lines from the place first on.
	window []*line
	first  int
	folded bool
}

var noLine line

func (s *lines) at(place int) *line {
	for afterGap := false; place >= s.first+len(s.window) && s.unread != ""; {
		above := &noLine
		if len(s.window) > 0 {
			above = s.window[len(s.window)-1]
		}
		if (afterGap || !isTableRow(above.text)) && s.readOptionTable(afterGap) {
			afterGap = false
			continue
		}
		var raw string
		raw, s.unread, _ = strings.Cut(s.unread, "\n")
		s.number++
		folded := s.folded || strings.Contains(raw, "<details")
		s.folded = folded && !strings.Contains(raw, "</details")
		if isEmpty(raw) {
			afterGap = true
		} else if l := readLine(raw); l.text == "" {
			afterGap = afterGap || strings.TrimSpace(raw) != "*" && !isTableRow(raw) // Google Forms marks a required question so
		} else {
			l.readRoman(above, s.unread)
			l.number, l.folded, l.afterGap, afterGap = s.number, folded, afterGap, false
			s.window = append(s.window, &l)
		}
	}
	if place < s.first || place >= s.first+len(s.window) {
		return &noLine
	}
	return s.window[place-s.first]
}

// forget lets go of the lines before a place.
func (s *lines) forget(place int) {
	if n := min(place-s.first, len(s.window)); n > 0 {
		s.window, s.first = s.window[n:], s.first+n
	}
}
