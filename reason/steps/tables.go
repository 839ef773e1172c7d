package steps

import (
	"procreason/graph/vocab"
	"procreason/ingest/document"
	"procreason/reason/steps/page"
)

// tableRow holds the sentences of each cell of a table's row.
type tableRow [][]*document.Sentence

// storeTables stores the row and the column of each cell. Lines cannot tell them: in a PDF, a whole table has the number of its page.
func (r *Reader) storeTables() {
	parts := r.page.Parts
	var head, current tableRow
	table, rowPart, cell := page.None, page.None, page.None
	endRow := func() {
		r.storeRow(current, head)
		if head == nil {
			head = current
		}
		current = nil
	}
	for i := range parts {
		part := &parts[i]
		if part.Kind != page.Sentence || parts[part.In].Kind != page.Cell {
			continue
		}
		if in := parts[part.In].In; in != rowPart {
			endRow()
			if rowPart = in; parts[in].In != table {
				table, head = parts[in].In, nil
			}
		}
		if part.In != cell {
			cell, current = part.In, append(current, nil)
		}
		current[len(current)-1] = append(current[len(current)-1], part.Sentence)
	}
	endRow()
}

// storeRow gives a cell its head only in a full row, since an empty cell leaves no trace of its column.
func (r *Reader) storeRow(cells, head tableRow) {
	for column, sentences := range cells {
		for _, sentence := range sentences {
			r.batch.At(sentence.Line)
			r.batch.Add(vocab.CellRow, sentence.Node, cells[0][0].Node)
			if len(head) == len(cells) {
				r.batch.Add(vocab.CellHead, sentence.Node, head[column][0].Node)
			}
		}
	}
}
