package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// pressTab runs the script for bash on a line, as Tab would.
const pressTab = `source "$1"; source <(reason completion bash)
COMP_LINE=$2 COMP_POINT=${#2}; read -ra COMP_WORDS <<< "$2"; [[ $2 == *' ' ]] && COMP_WORDS+=(''); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
__start_reason; echo "${COMPREPLY[@]%% *}"`

func TestBashCompletes(t *testing.T) {
	const library = "/usr/share/bash-completion/bash_completion"
	if _, err := os.Stat(library); err != nil {
		t.Skip("bash-completion is not installed")
	}
	t.Parallel()
	store, unmade := "--store "+folderOf(emptyStore(t)), filepath.Join(t.TempDir(), "unmade")
	pairs := "../../testdata/pairs.tsv"
	runReason(t, append(strings.Fields(store), "label", pairs, "--save", "links")...)
	for line, want := range map[string]string{
		"reason ans":                               "answer",
		"reason query --for":                       "--format",
		"reason sources --format j":                "json jsonl",
		"reason parse --format con":                "conllu",
		"reason init --builtin l":                  "lexicons",
		"reason answer --rules bm":                 "bm25",
		"reason rules caus":                        "causes",
		"reason library changes-of":                "changes-of-state",
		"reason eval compare " + store + " ":       "links",
		"reason eval run --store " + unmade + " l": "",
	} {
		out, err := exec.CommandContext(t.Context(), "bash", "-c", pressTab, "bash", library, line).Output()
		if got := strings.TrimSpace(string(out)); err != nil || got != want {
			t.Errorf("%s: got %q (%v), want %q", line, got, err, want)
		}
	}
	if _, err := os.Stat(unmade); err == nil {
		t.Error("completing a name made a store")
	}
}
