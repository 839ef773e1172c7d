package query_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// model holds each predicate's rows, by their spelling.
type model map[string]map[string][]string

type binding map[string]string

func (m model) add(name string, row []string) bool {
	if m[name] == nil {
		m[name] = map[string][]string{}
	}
	_, had := m[name][strings.Join(row, " ")]
	m[name][strings.Join(row, " ")] = row
	return !had
}

func (b binding) fill(args []string) []string {
	row := slices.Clone(args)
	for i, arg := range args {
		if value, ok := b[arg]; ok {
			row[i] = value
		}
	}
	return row
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// match returns each extension of a binding under which an atom holds.
func (m model) match(a atom, b binding) (found []binding) {
	args := b.fill(a.args)
	rows := slices.Collect(maps.Values(m[a.name]))
	switch {
	case a.negated:
		if len(m.match(atom{name: a.name, args: a.args}, b)) == 0 {
			return []binding{b}
		}
		return nil
	case a.name == "succ":
		rows = [][]string{{args[0], fmt.Sprint((number(args[0]) + 1) % domain)}}
	case a.name == "<" && number(args[0]) < number(args[1]), a.name == `\=` && args[0] != args[1]:
		return []binding{b}
	}
next:
	for _, row := range rows {
		longer := maps.Clone(b)
		for i, arg := range args {
			if value := longer.fill(args[i : i+1])[0]; !isVariable(value) && value != row[i] {
				continue next
			} else if isVariable(value) && arg != "_" {
				longer[arg] = row[i]
			}
		}
		found = append(found, longer)
	}
	return found
}

// solve returns the distinct bindings of a body.
func (m model) solve(body [][]atom) []binding {
	bindings := []binding{{}}
	for _, alternatives := range body {
		distinct := map[string]binding{}
		for _, b := range bindings {
			for _, a := range alternatives {
				for _, longer := range m.match(a, b) {
					distinct[fmt.Sprint(longer)] = longer
				}
			}
		}
		bindings = slices.Collect(maps.Values(distinct))
	}
	return bindings
}

func (m model) aggregate(r rule) {
	last := len(r.head.args) - 1
	groups := map[string][]int{}
	if !slices.ContainsFunc(r.head.args[:last], isVariable) && (r.aggregate == "count" || r.aggregate == "sum") {
		groups[strings.Join(r.head.args[:last], " ")] = nil
	}
	for _, b := range m.solve(r.body) {
		row := b.fill(r.head.args)
		key := strings.Join(row[:last], " ")
		groups[key] = append(groups[key], number(row[last]))
	}
	for key, values := range groups {
		result := 0
		switch r.aggregate {
		case "count":
			result = len(values)
		case "min":
			result = slices.Min(values)
		case "max":
			result = slices.Max(values)
		default:
			for _, v := range values {
				result += v
			}
		}
		m.add(r.head.name, append(strings.Fields(key), fmt.Sprint(result)))
	}
}

// naive applies every rule of a stratum to everything, until nothing changes.
func naive(p program) model {
	m := model{}
	for _, fact := range p.facts {
		m.add(fact.name, fact.args)
	}
	for _, layer := range p.strata {
		for changed := true; changed; {
			changed = false
			for _, r := range layer {
				if before := len(m[r.head.name]); r.aggregate != "" {
					m.aggregate(r)
					changed = changed || len(m[r.head.name]) > before
					continue
				}
				for _, b := range m.solve(r.body) {
					changed = m.add(r.head.name, b.fill(r.head.args)) || changed
				}
			}
		}
	}
	return m
}

// answers returns a goal's rows in the engine's order.
func (m model) answers(goal []atom, columns []string) []string {
	var body [][]atom
	for _, a := range goal {
		body = append(body, []atom{a})
	}
	var rows [][]string
	for _, b := range m.solve(body) {
		rows = append(rows, b.fill(columns))
	}
	slices.SortFunc(rows, func(a, b []string) int {
		return slices.CompareFunc(a, b, func(x, y string) int { return number(x) - number(y) })
	})
	var lines []string
	for _, row := range rows {
		lines = append(lines, strings.Join(row, " "))
	}
	return lines
}
