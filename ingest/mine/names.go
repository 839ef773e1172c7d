package mine

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"procreason/ingest/english/words"
	"procreason/ingest/format/textfile"
	"procreason/ingest/knowledge/library"
	"procreason/ingest/process"
	"procreason/query/diag"
)

// Names maps each name to look for to the process that bears it.
type Names map[string]string

func plainName(name string) string { return process.Plain(textfile.Squeeze(name)) }

// Add adds one name of a process. The order of the calls does not matter: a name that several processes share stands for
// a process of that very name, since a sentence that is not parsed cannot tell them apart.
func (n Names) Add(name, of string) {
	name, of = plainName(name), plainName(of)
	if count := len(words.Split(name)); count == 0 || count > mostNameWords || of == "" {
		return
	}
	if other, taken := n[name]; taken && other != of {
		of = name
	}
	n[name] = of
}

// AddProcesses adds all names of some processes.
func (n Names) AddProcesses(processes []process.Process) {
	for _, p := range processes {
		for _, name := range p.Names() {
			n.Add(name, p.Name)
		}
	}
}

// AddBuiltin adds the names of the built-in library.
func (n Names) AddBuiltin() error {
	topics, err := library.Builtin()
	for _, topic := range topics {
		n.AddProcesses(topic.Processes)
	}
	return err
}

// AddFiles adds the names in a user's files. A process that is known already, by the name that a file gives it, gains the others.
func (n Names) AddFiles(paths ...string) error {
	for _, path := range paths {
		given, err := readNames(path)
		if err != nil {
			return err
		}
		known := maps.Clone(n)
		for name, of := range given {
			n[name] = cmp.Or(known[of], of)
		}
	}
	return nil
}

// readNames reads a process file, or a file with one process on each line: its name, and any others after | or a tab.
func readNames(path string) (Names, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	n := Names{}
	if library.Is(file.Text) {
		processes, err := library.Read(file.Name, file.Text)
		n.AddProcesses(processes)
		return n, err
	}
	for number, line := range file.Lines {
		if line = strings.TrimSpace(line); line == "" || line[0] == '%' || line[0] == '#' {
			continue
		}
		spellings := strings.FieldsFunc(line, func(r rune) bool { return r == '|' || r == '\t' })
		for _, spelling := range spellings {
			bare, _, _ := strings.Cut(spelling, " (")
			if count := len(words.Split(bare)); count > mostNameWords || count == 0 && strings.TrimSpace(spelling) != "" {
				return nil, diag.At(file.Name, number, "%q is not a name of 1 to %d words", spelling, mostNameWords).
					WithHint("give one process on each line, with | before each of its other names")
			}
			n.Add(bare, spellings[0])
		}
	}
	if len(n) == 0 {
		return nil, diag.At(file.Name, 0, "the file has no names")
	}
	return n, nil
}

// String returns the names as AddFiles reads them.
func (n Names) String() string {
	others := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(n)) {
		others[n[name]] = append(others[n[name]], name)
	}
	var lines strings.Builder
	for _, of := range slices.Sorted(maps.Keys(others)) {
		lines.WriteString(strings.Join(append([]string{of}, slices.DeleteFunc(others[of], func(name string) bool { return name == of })...), " | ") + "\n")
	}
	return lines.String()
}
