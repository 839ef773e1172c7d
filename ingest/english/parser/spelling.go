package parser

import (
	"strings"
	"unicode"
)

func isClitic(ending string) bool {
	switch strings.ToLower(ending) {
	case "s", "m", "d", "re", "ve", "ll":
		return true
	}
	return false
}

// fusedLength returns the length of the first of two words that are written as one, or 0.
func fusedLength(lower string) int {
	switch lower {
	case "dont", "cant", "wont", "didnt", "doesnt", "isnt", "wasnt", "arent", "couldnt", "wouldnt", "shouldnt", "havent", "aint",
		"gonna", "wanna", "gotta", "outta", "ive", "youre", "theyre":
		return len(lower) - 2
	case "im", "thats", "theres", "whats", "hes":
		return len(lower) - 1
	case "cannot":
		return len("can")
	}
	return 0
}

// isPrefix reports whether a hyphen after these letters stays inside the word.
func isPrefix(lower string) bool {
	switch lower {
	case "e", "x", "anti", "bi", "co", "counter", "de", "ex", "inter", "intra", "macro", "micro", "mid", "mis", "multi", "neo",
		"non", "over", "post", "pre", "pro", "re", "semi", "sub", "super", "tri", "ultra", "un", "vice":
		return true
	}
	return false
}

// isUnit reports whether these letters are a token of their own after digits.
func isUnit(lower string) bool {
	switch lower {
	case "am", "pm", "k", "m", "mm", "cm", "km", "g", "kg", "mg", "ml", "l", "lb", "lbs", "oz", "ft", "mph", "gb", "mb",
		"min", "mins", "minutes", "hr", "hrs", "hours", "day", "days", "yr", "yrs", "year", "years":
		return true
	}
	return false
}

// isTitle reports whether a word is an abbreviation that never ends a sentence.
func isTitle(word string) bool {
	switch word {
	case "Mr", "Mrs", "Ms", "Dr", "Drs", "Prof", "St", "Mt", "Ft", "Gen", "Gov", "Sen", "Rep", "Rev", "Lt", "Col", "Capt", "Sgt",
		"Fig", "Figs", "Eq", "Vol", "Attn", "vs", "v", "cf", "approx", "e.g", "i.e", "E.g", "eg", "ie", "P.S":
		return true
	}
	return false
}

// isAbbreviation reports whether a word keeps its full stop, which may end a sentence as well.
func isAbbreviation(word string) bool {
	switch word {
	case "etc", "Inc", "Corp", "Co", "Ltd", "Jr", "Sr", "Ave", "Blvd", "Dept", "al", "ext", "esp", "pp", "sp", "spp", "fig",
		"Jan", "Feb", "Aug", "Sep", "Sept", "Oct", "Nov", "Dec", "Mon", "Tue", "Tues", "Wed", "Thur", "Thurs", "Fri", "Sat":
		return true
	}
	return isAmount(word)
}

// isAmount reports whether a word is a short form that the name of an ingredient may follow.
func isAmount(word string) bool {
	switch word {
	case "oz", "lb", "lbs", "tsp", "tbsp", "Tsp", "Tbsp", "Tbs":
		return true
	}
	return false
}

// isMeasure reports whether a word is an abbreviation between a number and a word in lower case: "5 min. or so".
func isMeasure(word string) bool {
	switch word {
	case "sec", "secs", "min", "mins", "hr", "hrs", "wk", "wks", "mo", "yr", "yrs", "in", "ft", "yd", "mi", "sq", "cu", "deg",
		"fl", "c", "pt", "qt", "gal", "pkg", "doz":
		return true
	}
	return false
}

// leadsNumber reports whether a word is an abbreviation when a full stop and a number follow it.
func leadsNumber(word string) bool {
	switch strings.ToLower(word) {
	case "no", "sec", "ch", "p", "ca", "c", "mar", "apr", "jun", "jul":
		return true
	}
	return false
}

// opensSentences reports whether a capitalised word is more likely the start of a sentence than part of a name.
func opensSentences(word string) bool {
	switch word {
	case "The", "This", "That", "These", "Those", "There", "It", "Its", "He", "She", "We", "They", "You", "I", "A", "An", "In", "On", "At", "As",
		"If", "When", "What", "Which", "How", "Why", "Where", "But", "And", "So", "For", "Then", "However", "After", "Please", "Some", "Each", "My":
		return true
	}
	return false
}

// IsBlank reports whether a token is a gap to fill in, such as "____".
func IsBlank(token string) bool { return token != "" && strings.Trim(token, "_") == "" }

// isPicture reports whether a token is an emoji or a sign of that kind, such as a tick or a star.
func isPicture(token string) bool {
	first := firstRune(token)
	return first >= '⌀' && unicode.Is(unicode.So, first)
}

// isPicturePart includes what joins and shades the parts of an emoji.
func isPicturePart(r rune) bool {
	return r >= '\u200d' && (r == '\u200d' || unicode.In(r, unicode.So, unicode.Sk, unicode.Variation_Selector))
}
