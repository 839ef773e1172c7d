package browser

import (
	"context"
	"errors"
	"strings"

	"procreason/query"
	"procreason/query/diag"
)

// forPage words an error for a page, where the flags that its hint may name cannot be given.
func forPage(err error) string {
	message := strings.Replace(err.Error(), "put them in a file", "give them to the Quiz page", 1)
	fault, located := errors.AsType[*diag.Error](err)
	if !located || fault.Hint == "" {
		return message
	}
	hint := fault.Hint
	switch {
	case errors.Is(err, query.ErrMemory):
		hint = "bound the recursion, or join the goals on a shared variable; the command line can be given more memory than a page"
	case errors.Is(err, context.DeadlineExceeded):
		hint = "give more of the arguments, or bound the recursion"
	case isRuleAsGoal(err):
		hint = "this is a rule: put it under “Rules of your own” on the Query page, and ask for its head as the goal"
	}
	return strings.Replace(message, fault.Hint, hint, 1)
}

func isRuleAsGoal(err error) bool {
	fault, located := errors.AsType[*diag.Error](err)
	return located && fault.File == "goal" && (strings.Contains(fault.Excerpt, ":-") || strings.Contains(fault.Hint, "--rules"))
}

// lineOfFault returns the line that an error names in a file, or 0.
func lineOfFault(err error, file string) int {
	if fault, located := errors.AsType[*diag.Error](err); located && fault.File == file {
		return fault.Line
	}
	return 0
}
