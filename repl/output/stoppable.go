package output

import (
	"context"
	"io"
)

// Stoppable returns a writer that fails once a context has ended, so that Ctrl-C ends the printing of a long result.
func Stoppable(ctx context.Context, out io.Writer) io.Writer { return stoppable{ctx, out} }

type stoppable struct {
	ctx context.Context
	out io.Writer
}

func (w stoppable) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.out.Write(p)
}
