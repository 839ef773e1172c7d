package document

import (
	"strings"

	"procreason/ingest/english"
)

// toldStages returns the stages that a paragraph tells with "first", "then" and "finally", and the sentence of the first.
func toldStages(sentences []Sentence) (stages []string, start int) {
	for i := range sentences {
		s := &sentences[i].Sentence
		for at := 0; at < len(s.Tokens); at++ {
			place := orderWordAt(s, at)
			if place == "" || (place == "first") != (len(stages) == 0) {
				continue
			}
			if len(stages) == 0 {
				start = i
			}
			if stages = append(stages, toldStage(s, at)); place == "last" && len(stages) > 2 {
				return stages, start
			}
		}
	}
	return nil, 0
}

// orderWordAt tells whether a clause opens at a token with a word for the first, a further or the last of some events.
func orderWordAt(s *english.Sentence, at int) string {
	if at > 0 && !isOneOf(word(s, at-1), ",", ";", ":", "and") {
		return ""
	}
	ordinal := at
	if isOneOf(word(s, at), "in", "during") {
		ordinal++
	}
	if word(s, ordinal) == "the" && isOneOf(word(s, ordinal+2), "stage", "phase", "step") {
		at = ordinal + 1
	}
	switch word(s, at) {
	case "first", "firstly":
		return "first"
	case "then", "next", "second", "secondly", "third", "thirdly", "fourth", "fifth", "afterwards":
		return "further"
	case "finally", "last", "lastly", "final":
		return "last"
	}
	return ""
}

// toldStage returns the stage whose order word stands at a token.
func toldStage(s *english.Sentence, at int) string {
	end := at + 1
	for end < len(s.Tokens) && orderWordAt(s, end) == "" {
		end++
	}
	for end > at+1 && isOneOf(word(s, end-1), ",", ";", ".", "and") {
		end--
	}
	text := s.Phrase(english.Span{From: at, To: end})
	if opening := stagePatterns().named.FindString(text); opening != "" {
		text = text[len(opening):]
	} else {
		text = strings.TrimLeft(text[len(s.Tokens[at].Text):], ", ")
	}
	// A short name may have its description after a comma: "The first stage is prophase, in which ...".
	if title, _, _ := strings.Cut(text, ", "); strings.Count(title, " ") < longestStageTitle || strings.Count(text, " ") >= longestStage {
		text = title
	}
	return stageTitle(text, nil)
}

// findStages records the stages that a paragraph tells, or that are listed below it.
func findStages(p passage, block *Block, topic name) {
	for i := range block.Sentences {
		if s := &block.Sentences[i]; s.announces.count != 0 && p.to == len(block.Text) && i >= len(block.Sentences)-2 {
			s.stateStages(s.announces.of, stagesAfter(p.d.Blocks, p.block, s.announces))
		}
	}
	stages, start := toldStages(block.Sentences)
	if stages == nil {
		return
	}
	// They are those of the process that was announced or spoken of just before, or else of the heading's.
	for i := max(0, start-2); i <= start; i++ {
		s := &block.Sentences[i]
		if s.announces.count > 0 && s.announces.count != len(stages) {
			return
		}
		if s.announces.count != 0 {
			topic = s.announces.of
		} else if s.subject.hasInstances && (i < start || !topic.hasInstances) {
			topic = s.subject
		}
	}
	if topic.hasInstances {
		block.Sentences[start].stateStages(topic, stages)
	}
}
