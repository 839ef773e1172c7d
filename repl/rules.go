package repl

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/query"
	"procreason/query/syntax"
)

// ruleSet is what a session adds to the store's rules and facts.
type ruleSet struct {
	files   []query.Source
	clauses []clause
}

// clause is a rule, fact or directive that was typed. Its line also serves as its number.
type clause struct {
	statement
	key graph.Key // zero for a directive
}

func (c clause) lastLine() int { return c.line + strings.Count(c.text, "\n") }

// sources returns the files, and the typed clauses as one more in which each stands on its own line.
func (rs ruleSet) sources() []query.Source {
	var text strings.Builder
	line := 1
	for _, c := range rs.clauses {
		if c.line > line {
			text.WriteString(strings.Repeat("\n", c.line-line))
		} else if text.Len() > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(c.text)
		line = c.lastLine()
	}
	return append(slices.Clip(rs.files), query.Source{Name: inputName, Text: text.String()})
}

// adopt makes a set of rules the session's own, unless it has a fault.
func (s *Session) adopt(ctx context.Context, rules ruleSet) error {
	return s.reasoner.WithRules(ctx, rules.sources(), func(*graph.Snapshot, *query.Program) error {
		s.rules = rules
		return nil
	})
}

func (s *Session) defineWaiting(ctx context.Context) error {
	waiting, rules := s.waiting, s.rules
	if s.waiting = nil; len(waiting) == 0 {
		return nil
	}
	before := len(rules.clauses)
	for _, st := range waiting {
		for parsed, err := range syntax.Clauses(st.source()) {
			if err != nil {
				return err
			}
			c := clause{statement: statement{st.text[parsed.Start:parsed.End], parsed.Line}}
			if parsed.Head != nil {
				c.key = parsed.Head.Key()
			}
			// A script's clauses keep their lines. Typed ones are numbered on from the last.
			if n := len(rules.clauses); n > 0 && (s.interactive || c.line < rules.clauses[n-1].lastLine()) {
				c.line = rules.clauses[n-1].lastLine() + 1
			}
			rules.clauses = append(rules.clauses, c)
		}
	}
	old := s.rules
	if err := s.adopt(ctx, rules); err != nil || !s.interactive {
		return err
	}
	return s.reasoner.WithRules(ctx, old.sources(), func(_ *graph.Snapshot, p *query.Program) error {
		known, err := p.Predicates()
		if err == nil {
			s.announce(rules.clauses[before:], known)
		}
		return err
	})
}

// announce says what each predicate of some new clauses now consists of.
func (s *Session) announce(added []clause, before []query.Predicate) {
	counts := map[graph.Key]int{}
	for _, c := range s.rules.clauses {
		counts[c.key]++
	}
	for _, c := range added {
		if c.key == (graph.Key{}) || counts[c.key] == 0 {
			continue
		}
		note := ""
		if slices.ContainsFunc(before, func(p query.Predicate) bool { return p.Builtin && p.Key() == c.key }) {
			note = fmt.Sprintf(", which hides the built-in one; builtin:%s still reaches it", c.key.Name)
		}
		s.say("%s has %s here%s", c.key, plural(counts[c.key], "clause"), note)
		delete(counts, c.key)
	}
}

// names reports whether a text such as path or path/2 names a predicate.
func names(text string, key graph.Key) bool {
	text = strings.TrimSuffix(text, ".")
	return key.Name != "" && slices.ContainsFunc([]string{key.Name, syntax.SpellCall(key.Name, nil)}, func(name string) bool {
		return text == name || text == name+"/"+strconv.Itoa(key.Arity)
	})
}

func (s *Session) showRules(_ context.Context, name statement) error {
	var text strings.Builder
	for _, file := range s.rules.files {
		if name.text == "" {
			fmt.Fprintf(&text, "file %s\n", file.Name)
		}
	}
	for _, c := range s.rules.clauses {
		if name.text == "" || names(name.text, c.key) {
			fmt.Fprintf(&text, "%4d %s\n", c.line, strings.ReplaceAll(c.text, "\n", "\n     "))
		}
	}
	if text.Len() == 0 {
		s.say("no such rules were typed; :describe NAME shows those of files and the built-in ones")
		return nil
	}
	return s.print(text.String())
}

// drop removes rules even if others then fail to compile. Otherwise a user could not get rid of rules that a change to
// the store has broken.
func (s *Session) drop(ctx context.Context, what statement) error {
	old, all := s.rules, what.text == "all"
	s.rules.files = slices.DeleteFunc(slices.Clone(old.files), func(f query.Source) bool { return all || sameFile(f.Name, filePath(what.text)) })
	s.rules.clauses = slices.DeleteFunc(slices.Clone(old.clauses), func(c clause) bool {
		return all || names(what.text, c.key) || what.text == strconv.Itoa(c.line)
	})
	files, clauses := len(old.files)-len(s.rules.files), len(old.clauses)-len(s.rules.clauses)
	switch {
	case files+clauses == 0 && !all:
		return fmt.Errorf("this session has no rule or file %s\n  :rules lists what can be dropped", what.text)
	case files == 0:
		s.confirm("dropped %s", plural(clauses, "clause"))
	default:
		s.confirm("dropped %s and %s", plural(files, "file"), plural(clauses, "clause"))
	}
	if err := s.adopt(ctx, s.rules); err != nil {
		s.say("warning: goals will fail until this is defined or dropped too:\n%v", err)
	}
	return nil
}
