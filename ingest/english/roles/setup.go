package roles

import (
	"strings"

	"procreason/ingest/english/linear"
	"procreason/ingest/process"
)

// Setup is one of the four ways in which Louvan et al. (2015) train a labeller.
type Setup uint8

// The set-ups.
const (
	Standard   Setup = iota // one model for all processes
	PerProcess              // a model for each process, from its own sentences
	Adaptation              // both at once, by feature augmentation (Daumé III 2007)
	Distant                 // per process, with more sentences gathered from unlabelled text
)

// Setups lists every set-up.
var Setups = []Setup{Standard, PerProcess, Adaptation, Distant}

func (s Setup) String() string {
	return [...]string{"standard", "per-process", "adaptation", "distant"}[s]
}

// Style is a way of marking roles. A model shares most weights between the styles, and keeps some for each.
type Style uint8

// The styles.
const (
	// Library fillers are whole phrases, the trigger is the main action, and place, path and medium are marked.
	Library Style = iota
	// Table fillers follow the paper: four roles, few articles, and the process's name is often the trigger.
	Table
)

func (s Style) String() string { return [...]string{"library", "table"}[s] }

// Roles lists the roles that a style marks.
func (s Style) Roles() []string {
	if s == Table {
		return roleNames[input:place:place]
	}
	return roleNames[input:]
}

// domains names the sets of weights that a set-up uses for an example. Each feature has a weight in each set, and the
// set under a process's name is that process's own model.
func (s Setup) domains(style Style, names string) []linear.Feature {
	const shared = 0
	ofStyle := linear.Feature(1 + style)
	if s == Standard {
		return []linear.Feature{shared, ofStyle}
	}
	name, _, _ := strings.Cut(names, "|")
	ofProcess := linear.Hash(process.Key(name))
	if s == Adaptation {
		return []linear.Feature{shared, ofStyle, ofProcess}
	}
	return []linear.Feature{ofProcess, ofProcess.With(ofStyle)}
}
