package questions

import (
	"slices"
	"strings"
)

// spreadOut cuts apart options that share a line, whether they run across it or down in columns.
func spreadOut(options []Option, style style) []Option {
	if len(options) == 0 || len(options) > MaxOptions {
		return options
	}
	shared := len(options) == 1
	for place := 1; place <= len(options) && place <= MaxOptions; place++ {
		wanted := marker{style: style, place: place}
		if place < len(options) && options[place].Label == wanted.label() {
			continue
		}
		needed := shared || place < len(options)
		host, m := findInside(options[:place], wanted)
		// After lines of one option each, "Robert E. Lee" is more likely than one option more.
		if host < 0 || !needed && (m.named || style.close == '.' && place > 2 && host == place-1) {
			break
		}
		text := options[host].Text
		options[host].Text, shared = text[:m.start], true
		options = slices.Insert(options, place, m.option(text[m.end:]))
	}
	return options
}

// findInside returns the option whose text has the wanted marker between other words, or -1. A name is the last choice.
func findInside(options []Option, wanted marker) (host int, found marker) {
	host = -1
	for i, option := range options {
		for _, m := range markersIn(option.Text) {
			rest := strings.TrimSpace(option.Text[m.end:])
			again, doubled := markerAt(rest, 0)
			if m.style == wanted.style && m.place == wanted.place && m.start > 0 && rest != "" && (!doubled || again.place != m.place) && (host < 0 || found.named && !m.named) {
				host, found = i, m
			}
		}
	}
	return host, found
}
