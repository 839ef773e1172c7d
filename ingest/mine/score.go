package mine

import (
	"unicode"
	"unicode/utf8"
)

// group is what a sentence looks like before it is parsed. Each group has its own places among a process's best,
// so that a large corpus does not give definitions alone.
type group uint8

const (
	defining group = iota
	showing
	other
	// section holds sentences that stand under a heading with the name, and do not use it.
	section
	groups
)

var groupNames = [groups]string{"defining", "showing", "other", "section"}

// cue is what the words around a name suggest, and how strongly.
type cue struct {
	group    group
	strength int
}

// The strengths of the cues. A sentence's quality is added, and can outweigh a step or two.
const (
	entryCue     = 40
	clearCue     = 30
	likelyCue    = 20
	neighbourCue = 18
	weakCue      = 10
)

// cueOf judges a mention by the words on either side of it.
func (s *sentence) cueOf(m mention) cue {
	c, from, next, bold := cues(), m.from, s.at(m.to), m.bold != ""
	if isOneOf(s.at(from-1).lower, "a", "an", "the", `"`, "“") {
		from--
	}
	opens := from == 0 || isOneOf(s.at(from-1).lower, ",", ";", ":")
	switch {
	case m.asVerb && opens:
		return cue{showing, 0} // a command, or a participle in passing
	case m.asVerb:
		return cue{showing, weakCue}
	case next.lower == "-" || next.stem != 0 && !next.isVerb:
		return cue{other, 0} // in "erosion control", the name only describes another noun
	case opens && c.definesProcess.startAt(s, m.to), c.names.endAt(s, from), bold && opens && c.defines.startAt(s, m.to):
		return cue{defining, clearCue}
	case opens && c.defines.startAt(s, m.to), bold:
		return cue{defining, likelyCue}
	case from == 0 && s.listsStages(m.to), s.at(from-1).lower == "of" && c.stages.endAt(s, from-1):
		return cue{showing, clearCue}
	case c.setting.endAt(s, from), c.structure.endAt(s, from), from == 1 && c.weakSetting.endAt(s, from), opens && next.form != "" && !c.light.startAt(s, m.to):
		return cue{showing, likelyCue}
	case from == 0:
		return cue{showing, weakCue}
	case opens && next.lower == ",":
		return cue{other, 0} // one of a list
	case next.isVerb, c.weakSetting.endAt(s, from):
		return cue{showing, 0}
	}
	return cue{other, weakCue}
}

// listsStages reports whether a word for stages follows soon, as in "Mitosis is divided into four phases".
func (s *sentence) listsStages(from int) bool {
	const within = 7
	for at := from; at < from+within; at++ {
		if cues().stages.startAt(s, at) {
			return true
		}
	}
	return false
}

// quality is high for a whole, plain statement of middling length about things of nature. It gives up, and returns false,
// as soon as it must come out below the least that is of use, or the words are no running text.
func (s *sentence) quality(least int) (int, bool) {
	const shortest, longest, fragment, mostNatural, mostClutter = 10, 32, 8, 4, 15
	n := len(s.tokens)
	faults := max(0, shortest-n) + max(0, n-longest)/4
	if first, _ := utf8.DecodeRuneInString(s.text); !unicode.IsUpper(first) {
		faults += fragment
	}
	if s.spelling(n-1) != "." && s.spelling(n-2) != "." {
		faults += fragment
	}
	natural, clutter := 0, 0
	for i := 0; mostNatural-faults >= least && clutter <= mostClutter; i++ {
		if i == n {
			quality := min(natural, mostNatural) - faults
			return quality, quality >= least
		}
		switch w := s.at(i); {
		case w.offTopic:
			faults += 3
		case w.clutter, w.capital && i > 0:
			faults, clutter = faults+1, clutter+1
		case w.natural:
			natural++
		}
	}
	return 0, false
}

// key is the same for near copies: sentences that have the same content words around the name, whatever their order,
// endings, case, numbers and marks, and whatever stands further away.
func (s *sentence) key(m mention) (sum uint64) {
	const nearest = 8
	before, after := m.from-1, m.to
	for taken := 0; taken < nearest && (before >= 0 || after < len(s.tokens)); before, after = before-1, after+1 {
		for after < len(s.tokens) && s.at(after).stem == 0 {
			after++
		}
		for before >= 0 && s.at(before).stem == 0 {
			before--
		}
		for _, stem := range []uint64{s.at(before).stem, s.at(after).stem} {
			if stem != 0 {
				sum, taken = sum+stem, taken+1
			}
		}
	}
	return sum
}
