package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/query/syntax"
)

// factsFile holds the network for reason and for Prolog.
const factsFile = "network.dl"

func (b *bench) writeFacts(data network) error {
	return writeFile(b.path(factsFile), func(w io.Writer) {
		for _, r := range data.relations {
			for _, pair := range r.pairs {
				fmt.Fprintf(w, "%s.\n", syntax.SpellFact(r.name, []graph.Term{graph.Atom(data.names[pair[0]]), graph.Atom(data.names[pair[1]])}))
			}
		}
	})
}

// writeTables writes the network for SQL, with integer keys, and Prolog's program.
func (b *bench) writeTables(data network) error {
	err := writeFile(b.path("node.tsv"), func(w io.Writer) {
		for key, name := range data.names {
			fmt.Fprintf(w, "%d\t%s\n", key, name)
		}
	})
	for _, r := range data.relations {
		err = errors.Join(err, writeFile(b.path(r.name+".tsv"), func(w io.Writer) {
			for _, pair := range r.pairs {
				fmt.Fprintf(w, "%d\t%d\n", pair[0], pair[1])
			}
		}))
	}
	return errors.Join(err, writeFile(b.path("shapes.pl"), func(w io.Writer) { fmt.Fprint(w, prologProgram) }))
}

func (b *bench) peers(data network) []*peer {
	key := strconv.Itoa(slices.Index(data.names, origin))
	return []*peer{b.duckDB(key), b.sqlite(key), b.prolog()}
}

// quoted returns a file's path as a string of SQL or an atom of Prolog.
func (b *bench) quoted(name string) string {
	return "'" + strings.ReplaceAll(filepath.ToSlash(b.path(name)), "'", "''") + "'"
}

func (b *bench) duckDB(originKey string) *peer {
	threads := fmt.Sprintf("SET threads = %d;", b.threads)
	shell := []string{"duckdb", "-bail", "-list", "-separator", "\t"}
	load := "CREATE TABLE node(id INTEGER PRIMARY KEY, name VARCHAR); CREATE TABLE parent(a INTEGER, b INTEGER); CREATE TABLE link(a INTEGER, b INTEGER);"
	for _, table := range []string{"node", "parent", "link"} {
		load += fmt.Sprintf("COPY %s FROM %s (DELIMITER '\t', HEADER false, QUOTE '');", table, b.quoted(table+".tsv"))
	}
	load += "CREATE INDEX by_name ON node(name); CREATE INDEX upwards ON parent(a); CREATE INDEX downwards ON parent(b); ANALYZE;"
	return &peer{
		title: "DuckDB",
		load:  b.command(shell, b.path("network.duckdb"), load),
		open:  b.command(shell, "-noheader", "-cmd", threads+load),
		query: func(s shape) command {
			return b.command(shell, "-header", "-readonly", b.path("network.duckdb"), threads+s.namedSQL())
		},
		timed: func(s shape, times int) string { return s.timedSQL("epoch_us(now()) / 1e6", originKey, times) },
	}
}

func (b *bench) sqlite(originKey string) *peer {
	shell := []string{"sqlite3", "-bail", "-tabs"}
	const pairs = "(a INTEGER, b INTEGER, PRIMARY KEY(a, b)) WITHOUT ROWID;"
	const roomy = "PRAGMA temp_store = MEMORY; PRAGMA cache_size = -1000000;"
	load := "CREATE TABLE node(id INTEGER PRIMARY KEY, name TEXT); CREATE TABLE parent" + pairs + "CREATE TABLE link" + pairs + "\n"
	for _, table := range []string{"node", "parent", "link"} {
		load += fmt.Sprintf(".import %s %s\n", b.quoted(table+".tsv"), table)
	}
	load += "CREATE INDEX by_name ON node(name); CREATE INDEX downwards ON parent(b, a); ANALYZE;\n"
	return &peer{
		title: "SQLite",
		load:  b.command(shell, b.path("network.sqlite")).reading(load),
		open:  b.command(shell, "-cmd", ".restore "+b.quoted("network.sqlite"), "-cmd", roomy),
		query: func(s shape) command {
			return b.command(shell, "-header", "-readonly", b.path("network.sqlite"), roomy+s.namedSQL())
		},
		timed: func(s shape, times int) string {
			return s.timedSQL("(julianday('now') - julianday('now', 'start of year')) * 86400", originKey, times)
		},
	}
}

// namedSQL returns the query with names in place of keys. Unlike reason's, its rows need not be sorted.
func (s shape) namedSQL() string {
	var columns []string
	var joins string
	for _, c := range s.columnNames() {
		if c == countColumn {
			columns = append(columns, c)
			continue
		}
		columns = append(columns, "node"+c+".name")
		joins += fmt.Sprintf(" JOIN node node%s ON node%[1]s.id = %[1]s", c)
	}
	query := strings.ReplaceAll(s.sql, "$origin", "(SELECT id FROM node WHERE name = '"+origin+"')")
	return fmt.Sprintf("SELECT %s FROM (%s)%s;", strings.Join(columns, ", "), query, joins)
}

// timedSQL sums the last column, so that a planner cannot leave it out. It is all one line, which a shell reads at once.
func (s shape) timedSQL(seconds, originKey string, times int) string {
	columns := s.columnNames()
	clock := "SELECT 'clock', " + seconds + ";"
	count := fmt.Sprintf("SELECT count(*), sum(%s) FROM (%s);", columns[len(columns)-1], strings.ReplaceAll(s.sql, "$origin", originKey))
	return clock + strings.Repeat(count, times) + clock + "\n"
}

// Prolog indexes its facts by itself, on first use. Tables are dropped between runs, off the clock.
const prologProgram = `
:- set_prolog_flag(stack_limit, 8_000_000_000), set_prolog_flag(table_space, 8_000_000_000).
:- use_module(library(lists)), use_module(library(aggregate)).
:- table above/2, level/2.
` + recursions + `
:- include('` + factsFile + `').

serve :- prompt(_, ''), repeat, read(Request), (Request == end_of_file -> ! ; call(Request), flush_output, fail).

timed(Text, Times) :-
    findall(Seconds-Rows, (between(1, Times, _), once_timed(Text, Seconds, Rows)), Runs),
    aggregate_all(sum(S), member(S-_, Runs), Total), Runs = [_-Count|_],
    format("clock\t0~n~d~nclock\t~9f~n", [Count, Total]).

once_timed(Text, Seconds, Rows) :-
    abolish_all_tables, get_time(Start),
    term_string(Goal, Text), aggregate_all(count, Goal, Rows),
    get_time(End), Seconds is End - Start.
`

func (b *bench) prolog() *peer {
	swipl := func(goal string) command {
		return b.command([]string{"swipl", "-q", "-O", "--on-error=halt"}, "-g", goal, "-t", "halt")
	}
	loaded := "load_files(" + b.quoted("shapes.qlf") + "), "
	return &peer{
		title: "SWI-Prolog",
		load:  swipl("qcompile(" + b.quoted("shapes.pl") + ")"),
		open:  swipl(loaded + "serve"),
		query: func(s shape) command {
			columns := s.columnNames()
			return swipl(fmt.Sprintf(`%sset_stream(user_output, buffer(full)), writeln('%s'), forall((%s), format("~w%s~n", [%s]))`,
				loaded, s.columns, cmp.Or(s.prolog, s.goal), strings.Repeat("\t~w", len(columns)-1), strings.Join(columns, ", ")))
		},
		timed: func(s shape, times int) string {
			return fmt.Sprintf("timed(%q, %d).\n", cmp.Or(s.prolog, s.goal), times)
		},
	}
}
