package graph

import (
	"cmp"
	"slices"
)

// Source describes a stored source, or one part of it. A name has several parts when several files use it as a
// label, or when its numbers were written with several datatypes. Users see one source for each name: see Totals.
type Source struct {
	Name string `json:"name"`
	// File is set if Name is a label inside this file.
	File    string `json:"file,omitempty"`
	Facts   int    `json:"facts"`
	Reading `json:"-"`
}

// Reading is what the store notes about the way in which some facts came in. Any field may be empty.
type Reading struct {
	// Folder is the folder whose ingest found the file that was read.
	Folder string
	// FirstFile and FirstFolder are set if that file was an export. They name the file and the folder from which the
	// exporting store had the facts, so that forgetting or ingesting those has the same effect here as there.
	FirstFile, FirstFolder string
	// Datatype is the IRI with which the numbers were written, such as xsd:decimal's, unless it is the one that an
	// export would choose anyway. Keeping it here lets 5 be one term, whichever integer type a file gave it.
	Datatype string
}

// Files maps each file that the facts came from to the folder whose ingest found it, or to "".
// That is the file that was read and, if that was an export, the file that the exporting store had read.
func (s Source) Files() map[string]string {
	files := map[string]string{cmp.Or(s.File, s.Name): s.Folder}
	if s.FirstFile != "" {
		files[s.FirstFile] = s.FirstFolder
	}
	return files
}

// Restored reports whether the facts were read from an export. Version 5bd2a3c noted no FirstFile, so its label must tell.
func (s Source) Restored() bool { return s.FirstFile != "" || s.File != "" && NamesItself(s.Name) }

// RestoredByName reports whether the user named that export, and did not just ingest a folder that held it.
// Such a restore does not belong to the folder, so it stays when the folder is ingested or forgotten.
func (s Source) RestoredByName() bool { return s.Restored() && s.Folder == "" }

// GoesBy reports whether the source's name, or one of its files, passes a test.
func (s Source) GoesBy(test func(name string) bool) bool {
	return test(s.Name) || s.File != "" && test(s.File) || s.FirstFile != "" && test(s.FirstFile)
}

// sourceKey tells the parts of sources apart.
type sourceKey struct{ name, file, firstFile, datatype string }

func (s Source) key() sourceKey { return sourceKey{s.Name, s.File, s.FirstFile, s.Datatype} }

func (s Source) compare(t Source) int {
	return cmp.Or(cmp.Compare(s.Name, t.Name), cmp.Compare(s.File, t.File), cmp.Compare(s.FirstFile, t.FirstFile), cmp.Compare(s.Datatype, t.Datatype))
}

// Except returns a view without the sources that pass a test. Like Only, it shares its IDs and files with v.
func (v *Snapshot) Except(test func(Source) bool) *Snapshot {
	return v.where(func(s Source) bool { return !test(s) })
}

// Totals lists the sources by name, each once. A fact that several files hold under one name counts once.
func (v *Snapshot) Totals() []Source {
	var totals []Source
	for rest := v.Sources(); len(rest) > 0; {
		total, byDatatype := Source{Name: rest[0].Name, File: rest[0].File}, map[string][]Source{}
		for ; len(rest) > 0 && rest[0].Name == total.Name; rest = rest[1:] {
			if byDatatype[rest[0].Datatype] = append(byDatatype[rest[0].Datatype], rest[0]); rest[0].File != total.File {
				total.File = ""
			}
		}
		for _, parts := range byDatatype {
			total.Facts += v.distinctFacts(parts)
		}
		totals = append(totals, total)
	}
	return totals
}

func (v *Snapshot) distinctFacts(parts []Source) (n int) {
	if len(parts) == 1 {
		return parts[0].Facts
	}
	chosen := v.where(func(s Source) bool { return s.Name == parts[0].Name && slices.Contains(parts, s) })
	for _, p := range chosen.Predicates() {
		n += chosen.Relation(p.Key).Len()
	}
	return n
}

// TotalReports adds up the reports on the parts of each source, and keeps their order.
func TotalReports(reports []SourceReport) (totals []SourceReport) {
	at := map[string]int{}
	for _, r := range reports {
		i, seen := at[r.Name]
		if !seen {
			at[r.Name], totals = len(totals), append(totals, r)
			continue
		}
		t := &totals[i]
		t.Facts, t.Added, t.Removed = t.Facts+r.Facts, t.Added+r.Added, t.Removed+r.Removed
		t.Replaced, t.Gone = t.Replaced || r.Replaced || t.Gone != r.Gone, t.Gone && r.Gone
	}
	return totals
}

// leaving returns a test for the stored sources that a change removes or replaces.
func (c Change) leaving() func(Source) bool {
	names, keys := map[string]bool{}, map[sourceKey]bool{}
	for _, name := range c.Forget {
		names[name] = true
	}
	for _, s := range c.Drop {
		keys[s.key()] = true
	}
	for _, b := range c.Put {
		if keys[b.part().key()] = true; !c.onlyParts {
			names[b.File()] = true
		}
	}
	return func(s Source) bool { return keys[s.key()] || s.GoesBy(func(name string) bool { return names[name] }) }
}

// successor returns the position of the report on a source that leaves. If the source came from an export and its
// own file is being read now, that is the report on the new reading, which then counts only what has changed.
func (c *commit) successor(s Source) int {
	for _, file := range []string{s.File, s.FirstFile, ""} {
		next := sourceKey{name: s.Name, file: file, datatype: s.Datatype}
		if _, same := c.reportOf[s.key()]; same {
			break
		} else if i, put := c.reportOf[next]; put && i < len(c.groups) {
			c.reportOf[s.key()] = i
		}
	}
	s.Facts = 0
	return c.report(s)
}

// codeReadings ends a catalog. Catalogs that have no readings end before it, as all of the first version's do.
func (c *coder) codeReadings(sources []storedSource) {
	if c.reading && len(c.data) == 0 || !c.reading && !slices.ContainsFunc(sources, func(s storedSource) bool { return s.Reading != Reading{} }) {
		return
	}
	for i := range sources {
		r := &sources[i].Reading
		c.text(&r.Folder)
		c.text(&r.FirstFile)
		c.text(&r.FirstFolder)
		c.text(&r.Datatype)
	}
}
