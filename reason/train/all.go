// Package train rebuilds the shipped models from public data, and measures them on it.
package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"procreason/query/diag"
)

// Models names the shipped models, each after those whose output it learns from.
var Models = []string{"parser", "events", "roles", "segmenter", "discourse", "vectors", "ranker", "needs", "tracking", "influences", "passages", "naming"}

// All rebuilds every shipped model in the repository, whose root must be the current folder.
// Models are embedded, so each step runs in a program that is built from the files of the steps before it.
func All(ctx context.Context, dataDir string, messages io.Writer) error {
	const mainPackage = "./cmd/reason"
	if _, err := os.Stat(mainPackage); err != nil {
		return errors.New("train all writes into the source code: run it in the repository's root")
	}
	if _, err := os.Stat(dataDir); err != nil {
		return diag.At(dataDir, 0, "there is no such data folder").WithHint("pass --data")
	}
	scratch, err := os.MkdirTemp("", "reason-train")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	program := filepath.Join(scratch, "reason.exe") // Windows needs the ending
	for i, model := range Models {
		fmt.Fprintf(messages, "step %d of %d: %s\n", i+1, len(Models), model)
		build := exec.CommandContext(ctx, "go", "build", "-o", program, mainPackage)
		// A store holds what the models read in the library, so no step may use an earlier one.
		train := exec.CommandContext(ctx, program, "train", model, "--data", dataDir, "--store", filepath.Join(scratch, model))
		for _, cmd := range []*exec.Cmd{build, train} {
			cmd.Stdout, cmd.Stderr = messages, messages
			if err := cmd.Run(); err != nil {
				return fmt.Errorf("training stopped at %s: %w", model, cmp.Or(ctx.Err(), err))
			}
		}
	}
	_, err = fmt.Fprintln(messages, "all models are written; go test ./ingest names their revision, and the next build embeds them")
	return err
}
