package datalog_test

import (
	"errors"
	"testing"

	"procreason/ingest/format/datalog"
	"procreason/query/diag"
)

func FuzzRead(f *testing.F) {
	f.Add("likes(ann, 'green tea').\n% Why it holds.\nhappy(X) :- likes(X, _).\n:- use(roles).")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := datalog.Read(t.Context(), "source", "f", text)
		if fault, ok := errors.AsType[*diag.Error](err); err != nil && (!ok || fault.Line < 1) {
			t.Errorf("an error without a line: %v", err)
		}
	})
}
