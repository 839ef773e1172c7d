package graph

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Change is what one commit does.
type Change struct {
	// Put replaces all that the store holds under each batch's source or, for a labelled batch, from its file.
	// Batches of the same source are joined.
	Put []*Batch
	// Forget removes sources by name, and the labelled facts of files of that name.
	Forget []string
	// Drop removes exactly these parts of sources, and no others of the same name or file.
	Drop []Source
	// onlyParts makes each batch replace only its own part of a source.
	onlyParts bool
	// Settings are set; those not named stay as they are.
	Settings map[string]string
	// Foundation puts the batches at the bottom of the store, in segments that later changes do not merge. It suits a
	// large base that seldom changes, such as the built-in sources. Such a change rewrites the whole store.
	Foundation bool
	Progress   Progress
}

func (c Change) empty() bool { return len(c.Put)+len(c.Forget)+len(c.Drop)+len(c.Settings) == 0 }

// SourceReport tells what a commit did to one source. Facts is the number that it holds now.
type SourceReport struct {
	Source
	Added   int `json:"added"`
	Removed int `json:"removed"`
	// Replaced says that the source was there before, and Gone that it no longer is.
	Replaced bool `json:"replaced"`
	Gone     bool `json:"gone"`
}

// ErrNoSource is wrapped by the error for forgetting a source that the store does not hold.
var ErrNoSource = errors.New("the store has no source")

// These limits decide when segments are merged. A segment's weight is about its number of rows: see weightOf.
const (
	smallSegment = 20_000    // a segment below this is merged into the next one that is written
	fullSegment  = 8_000_000 // only a single source makes a segment heavier than this, so rewriting one is quick
	growthFactor = 4         // a segment stays if it is this many times heavier than what is written after it, or half full
	wasteShare   = 4         // the last few segments are merged once more than one part in this many of them is gone
)

// commit is a change on its way into the store.
type commit struct {
	Change
	old *Snapshot
	// fullSegment is the weight at which another segment is started.
	fullSegment int
	// staying and leaving split the old sources.
	staying, leaving *Snapshot
	// reports lists the sources that are put, then those that only go. groups[i] holds the batches of reports[i].
	reports  []SourceReport
	reportOf map[sourceKey]int
	groups   [][]*Batch
	// kept is the number of old segments that stay as they are. The rest are merged into the new ones.
	kept int
}

func (s *Store) planCommit(old *Snapshot, change Change) (*commit, error) {
	c := &commit{Change: change, old: old, fullSegment: s.fullSegment, reportOf: map[sourceKey]int{}}
	for _, b := range change.Put {
		if b.source == "" {
			return nil, errors.New("a source needs a name")
		}
		i := c.report(b.part())
		if i == len(c.groups) {
			c.groups = append(c.groups, nil)
		}
		c.groups[i] = append(c.groups[i], b)
	}
	sources, held := old.Sources(), map[string]bool{}
	for _, s := range sources {
		held[s.Name], held[cmp.Or(s.File, s.Name)], held[cmp.Or(s.FirstFile, s.Name)] = true, true, true
	}
	for _, name := range change.Forget {
		if !held[name] {
			return nil, fmt.Errorf("%w %q", ErrNoSource, name)
		}
	}
	leaves := change.leaving()
	for _, s := range sources {
		if leaves(s) {
			i := c.successor(s)
			report := &c.reports[i]
			report.Removed, report.Replaced, report.Gone = report.Removed+s.Facts, i < len(c.groups), i >= len(c.groups)
		}
	}
	c.leaving, c.staying = old.where(leaves), old.where(func(s Source) bool { return !leaves(s) })
	c.kept = c.segmentsToKeep()
	return c, nil
}

// report returns the position of a source's report, which it adds if need be.
func (c *commit) report(s Source) int {
	i, ok := c.reportOf[s.key()]
	if !ok {
		i = len(c.reports)
		c.reportOf[s.key()], c.reports = i, append(c.reports, SourceReport{Source: s})
	}
	return i
}

// segmentsToKeep says how many of the oldest segments the commit leaves alone. Merging the others keeps segments few
// and frees the IDs of erased terms, but a small change to a large store must rewrite little.
func (c *commit) segmentsToKeep() int {
	if c.Foundation && len(c.Put) > 0 {
		return 0
	}
	segments := c.old.generation.segments
	live, kept, least := make([]int, len(segments)), len(segments), 0
	var waste, all int // from a segment to the last
	for i, s := range slices.Backward(segments) {
		for n, source := range s.Sources {
			if all += source.Weight; c.staying.hidden[i][n] {
				waste += source.Weight
			} else {
				live[i] += source.Weight
			}
		}
		if worn := slices.Contains(c.staying.hidden[i], true); worn && waste*wasteShare > all {
			kept = i
		} else if s.db.Foundation {
			least = max(least, i+1)
		}
	}
	written := weightOf(c.Put)
	for _, weight := range live[kept:] {
		written += weight
	}
	for written > 0 && kept > least && live[kept-1] < min(max(smallSegment, growthFactor*written), c.fullSegment/2) {
		kept--
		written += live[kept]
	}
	return kept
}

// mergeNothing makes a commit without batches write no segment, so that it needs room only for the head.
// It still drops the last segments if nothing of them stays.
func (c *commit) mergeNothing() {
	c.kept = len(c.staying.hidden)
	for c.kept > 0 && !slices.Contains(c.staying.hidden[c.kept-1], false) {
		c.kept--
	}
}

// weightOf estimates the room that batches take in a segment, in units of one row.
func weightOf(batches []*Batch) int {
	const bytesPerRow = 16
	weight := 0
	for _, b := range batches {
		weight += 1 + b.Len() + (b.terms.text.Len()+b.spilledText)/bytesPerRow
	}
	return weight
}
