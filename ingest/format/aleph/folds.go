package aleph

import (
	"procreason/ingest/format/table"
	"procreason/query/diag"
	"procreason/query/syntax"
)

// ReadFolds returns the name of each example's fold. The file is a table with an example in its first column
// and a fold in its last; the first row may be a header.
func ReadFolds(file string, examples []Example) ([]string, error) {
	placed, err := table.Read(file, func(table.Header) bool { return false })
	if err != nil {
		return nil, err
	}
	folds := make(map[string]string, len(examples))
	for _, e := range examples {
		folds[e.String()] = ""
	}
	rows := 0
	for row, err := range placed.Rows {
		if rows++; err != nil {
			return nil, err
		}
		fact, fold := "", row.Cells[len(row.Cells)-1]
		if term, err := syntax.ParseTerm(syntax.NewSource(file, row.Cells[0])); err == nil && term.Kind == syntax.Compound {
			if args, ok := (&syntax.Clause{Head: term}).Fact(); ok {
				fact = syntax.SpellFact(term.Name, args)
			}
		}
		earlier, known := folds[fact]
		switch {
		case fact == "" && rows == 1:
			continue
		case fact == "" || len(row.Cells) < 2 || fold == "":
			return nil, row.Errorf("a row needs an example in its first column and a fold in its last")
		case !known:
			return nil, row.Errorf("%s is not one of the examples", fact)
		case earlier != "" && earlier != fold:
			return nil, row.Errorf("%s is already in fold %s", fact, earlier)
		}
		folds[fact] = fold
	}
	foldOf := make([]string, len(examples))
	for i, e := range examples {
		if foldOf[i] = folds[e.String()]; foldOf[i] == "" {
			return nil, diag.At(file, 0, "%s is in no fold", e).WithHint("each example needs a row")
		}
	}
	return foldOf, nil
}
