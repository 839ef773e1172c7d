package learn

import (
	"fmt"
	"math"
	"slices"
	"time"

	"procreason/graph"
	"procreason/ingest/format/aleph"
)

// Settings bound the search and say which rules are good enough.
type Settings struct {
	// MaxBody is the most goals in a rule, and Depth the longest chain of goals from the head.
	MaxBody, Depth int
	// Nodes is the most connected clauses of several goals that are tested for one example. A search first tries a twentieth of that.
	Nodes int
	// MinPositives is the fewest positives that a rule must add to those already covered.
	MinPositives int
	// MinPrecision is the lowest share of positives among the examples that a rule adds.
	MinPrecision float64
	// Noise is the most negatives that a rule may cover, or AnyNoise.
	Noise int
	// PositiveOnly ignores the negatives, and weighs a rule against random instances of the head.
	// It is implied where there are no negatives.
	PositiveOnly bool
	// TimeLimit ends the search for one theory and keeps the rules found so far. Zero is no limit.
	TimeLimit time.Duration
	// Seed fixes the order in which examples are tried, and how they are dealt into folds.
	Seed uint64

	// ownPrecision is set once a .b file has given MinPrecision.
	ownPrecision bool
}

// AnyNoise leaves it to MinPrecision to limit the negatives that a rule covers.
const AnyNoise = -1

// Defaults returns settings that tolerate noise.
func Defaults() Settings {
	return Settings{MaxBody: 4, Depth: 3, Nodes: 5000, MinPositives: 2, MinPrecision: 0.75, Noise: AnyNoise, TimeLimit: 10 * time.Minute, Seed: 1}
}

// SetNoise limits the negatives that a rule may cover. The limit takes the place of the default precision, which would
// refuse rules that it allows. A precision that a .b file has given still holds.
func (s *Settings) SetNoise(negatives int) {
	s.Noise = negatives
	switch {
	case s.ownPrecision:
	case negatives == AnyNoise:
		s.MinPrecision = Defaults().MinPrecision
	default:
		s.MinPrecision = 0
	}
}

// quickNodes is the budget that serves for most rules. A larger one takes longer, and finds more that fit by chance.
func (s Settings) quickNodes() int { return max(s.Nodes/20, min(s.Nodes, 250)) }

// longestBody bounds MaxBody, far above what a search can reach.
const longestBody = 32

func (s Settings) check() error {
	switch {
	case s.MaxBody < 1 || s.MaxBody > longestBody:
		return fmt.Errorf("a rule's body can have 1 to %d goals, not %d", longestBody, s.MaxBody)
	case s.Depth < 1 || s.Nodes < 1 || s.MinPositives < 1:
		return fmt.Errorf("depth (%d), nodes (%d) and the fewest positives (%d) must each be 1 or more", s.Depth, s.Nodes, s.MinPositives)
	case !(s.MinPrecision >= 0 && s.MinPrecision <= 1):
		return fmt.Errorf("the lowest precision is a share from 0 to 1, not %v", s.MinPrecision)
	case s.Noise < AnyNoise:
		return fmt.Errorf("noise is a number of negatives, not %d", s.Noise)
	case s.TimeLimit < 0:
		return fmt.Errorf("the time limit cannot be negative: %v", s.TimeLimit)
	}
	return nil
}

// quietSettings only change what Aleph prints or records.
var quietSettings = []string{"verbosity", "verbose", "record", "recordfile", "portray_examples", "portray_hypothesis", "portray_literals", "portray_search"}

// Apply takes over a .b file's settings, and warns of each that has no meaning here.
func (s *Settings) Apply(settings []aleph.Setting, warn func(string)) error {
	for _, setting := range settings {
		x, isNumber := setting.Value.Float()
		if setting.Value == graph.Atom("inf") {
			x, isNumber = math.Inf(1), true
		}
		n := int(max(math.MinInt32, min(x, math.MaxInt32)))
		switch setting.Name {
		case "i":
			s.Depth = n
		case "clauselength": // Aleph counts the head
			s.MaxBody = min(n-1, longestBody)
		case "nodes":
			s.Nodes = n
		case "minpos":
			s.MinPositives = n
		case "minacc":
			s.MinPrecision, s.ownPrecision = x, true
		case "noise":
			s.SetNoise(n)
		default:
			if setting.Name == "evalfn" && setting.Value == graph.Atom("posonly") {
				s.PositiveOnly = true
			} else if !slices.Contains(quietSettings, setting.Name) {
				warn(fmt.Sprintf("%s: %s has no effect here", setting.Source.Position(setting.Start), setting.Source.Slice(setting.Span)))
			}
			continue
		}
		if !isNumber {
			return setting.Source.Errorf(setting.Span, "%s needs a number", setting.Name)
		}
		if err := s.check(); err != nil {
			return setting.Source.Errorf(setting.Span, "%v", err)
		}
	}
	return nil
}
