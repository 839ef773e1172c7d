package office

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"procreason/ingest/format/rich/typeset"
)

// listLevels is the number of levels of a list, in Word and on slides.
const listLevels = 9

// numbering counts Word's automatic lists, whose numbers stand nowhere in the file.
type numbering struct {
	lists map[string]*list
}

// list is what a paragraph names to get a number. Lists with one definition count on together, unless one restarts.
type list struct {
	levels [listLevels]*element
	// restarts holds the levels whose count starts again where the list is first used.
	restarts [listLevels]*element
	counts   *[listLevels]count
}

type count struct {
	value   int
	started bool
}

func newNumbering(part *element) numbering {
	definitions, ofStyle := map[string]*element{}, map[string]*element{}
	for _, e := range part.all("abstractNum") {
		definitions[e.attr("abstractNumId")], ofStyle[e.at("styleLink").value()] = e, e
	}
	n, counts := numbering{map[string]*list{}}, map[*element]*[listLevels]count{}
	for _, e := range part.all("num") {
		definition := definitions[e.at("abstractNumId").value()]
		if style := definition.at("numStyleLink").value(); style != "" {
			definition = ofStyle[style]
		}
		counts[definition] = cmp.Or(counts[definition], new([listLevels]count))
		l := &list{counts: counts[definition]}
		for _, level := range append(definition.all("lvl"), e.all("lvl")...) {
			l.levels[levelOf(level, "ilvl")] = level
		}
		for _, override := range e.all("lvlOverride") {
			l.restarts[levelOf(override, "ilvl")] = cmp.Or(override.at("startOverride"), override.at("lvl", "start"))
		}
		n.lists[e.attr("numId")] = l
	}
	return n
}

func levelOf(e *element, attribute string) int {
	return min(max(e.number(attribute, 0), 0), listLevels-1)
}

// next counts a paragraph. It returns its marker and the definition of its level, if it has them.
func (n numbering) next(properties layers, style string) (marker string, definition *element) {
	l := n.lists[properties.at("numPr", "numId").value()]
	if l == nil {
		return "", nil
	}
	level := levelOf(properties.at("numPr", "ilvl"), "val")
	for i, e := range l.levels {
		if style != "" && e.at("pStyle").value() == style && properties.at("numPr", "ilvl") == nil {
			level = i
		}
	}
	l.advance(level)
	definition = l.levels[level]
	if marker = definition.at("lvlText").value(); l.format(level) == "bullet" && strings.TrimSpace(marker) != "" {
		return bullet(marker), definition
	}
	const longest = 200
	marker = strings.ToValidUTF8(marker[:min(len(marker), longest)], "")
	for i, c := range l.counts[:level+1] {
		format := l.format(i)
		if definition.at("isLgl").isOn() {
			format = "decimal"
		}
		marker = strings.ReplaceAll(marker, fmt.Sprint("%", i+1), spell(c.value, format))
	}
	return strings.TrimSpace(strings.Map(plainSpace, marker)), definition
}

func (l *list) format(level int) string {
	if formats := l.levels[level].all("numFmt"); formats != nil {
		return formats[0].value()
	}
	return "decimal"
}

func (l *list) advance(level int) {
	for i := range l.counts {
		switch c := &l.counts[i]; {
		case i > level:
			// A level starts again after any above it, unless it names the lowest that does so.
			c.started = c.started && level >= l.levels[i].at("lvlRestart").number("val", listLevels)
		case !c.started || i == level && l.restarts[i] != nil:
			*c, l.restarts[i] = count{cmp.Or(l.restarts[i], l.levels[i].at("start")).number("val", 0), true}, nil
		case i == level:
			c.value++
		}
	}
}

// bullet keeps the boxes and ticks that mark options. Other bullets are all alike, and often in a font of symbols.
func bullet(sign string) string {
	if strings.Contains("☐☑☒", sign) && sign != "" {
		return sign
	}
	return typeset.Bullet
}

// spell writes a number in one of Word's formats. Those of other scripts become digits.
func spell(n int, format string) string {
	const largest = 3999
	switch {
	case format == "none", format == "bullet":
		return ""
	case n < 1 || n > largest:
	case format == "lowerLetter":
		return strings.Repeat(string(rune('a'+(n-1)%26)), (n+25)/26)
	case format == "lowerRoman":
		return roman(n)
	case format == "upperLetter", format == "upperRoman":
		return strings.ToUpper(spell(n, strings.Replace(format, "upper", "lower", 1)))
	}
	return strconv.Itoa(n)
}

func roman(n int) (text string) {
	signs := strings.Fields("m cm d cd c xc l xl x ix v iv i")
	for i, value := range []int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
		text, n = text+strings.Repeat(signs[i], n/value), n%value
	}
	return text
}
