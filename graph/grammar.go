package graph

import (
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The tests in this file tell what the grammar of N-Quads allows as an IRI, a blank node's name or a language tag.

const lettersAndDigits = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

func isASCIILetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

// isAbsoluteIRI reports whether a name has a scheme, and only characters that N-Quads allows in an IRI.
func isAbsoluteIRI(name string) bool {
	scheme, rest, found := strings.Cut(name, ":")
	if !found || scheme == "" || !isASCIILetter(rune(scheme[0])) || !isText(rest) {
		return false
	}
	if strings.ContainsFunc(scheme, func(r rune) bool {
		return !isASCIILetter(r) && (r < '0' || r > '9') && r != '+' && r != '-' && r != '.'
	}) ||
		strings.ContainsFunc(rest, func(r rune) bool { return r <= unicode.MaxLatin1 && (unicode.IsControl(r) || isBannedInIRI(r)) }) {
		return false
	}
	// An address from the web comes back as it was, even with a stray % or [. An atom such as 'yield:50%' was never meant as an IRI.
	if strings.HasPrefix(rest, "//") {
		return true
	}
	_, err := url.PathUnescape(rest)
	return err == nil && !strings.ContainsAny(rest, "[]") && strings.Count(rest, "#") < 2
}

func isBannedInIRI(r rune) bool {
	switch r {
	case ' ', '"', '<', '>', '\\', '^', '`', '{', '|', '}':
		return true
	}
	return false
}

// isText reports whether a text is UTF-8 that RDF allows. That leaves out U+FFFE and U+FFFF, as XML does.
func isText(text string) bool {
	const firstByte = 0xEF // of both
	return utf8.ValidString(text) && (strings.IndexByte(text, firstByte) < 0 || !strings.ContainsAny(text, "\uFFFE\uFFFF"))
}

func isBlankName(name string) bool {
	for i, r := range name {
		inner := r == '-' || r == '.' && i < len(name)-1
		if !isASCIILetter(r) && (r < '0' || r > '9') && r != '_' && (r < 'À' || !unicode.IsLetter(r)) && (i == 0 || !inner) {
			return false
		}
	}
	return name != ""
}

func isLanguageTag(tag string) bool {
	first, _, _ := strings.Cut(tag, "-")
	return strings.Trim(tag, lettersAndDigits+"-") == "" && !strings.ContainsAny(first, "0123456789") && !strings.Contains("-"+tag+"-", "--")
}
