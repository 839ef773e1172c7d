package train

import (
	"path"
	"strings"

	"procreason/reason/rules"
)

// rulesWith gives the built-in rule files, with other text in place of the file of weights at a path in the repository.
func rulesWith(weightsPath, weights string) func(name string) (string, bool) {
	replaced := strings.TrimSuffix(path.Base(weightsPath), ".dl")
	return func(name string) (string, bool) {
		if name == replaced {
			return weights, true
		}
		return rules.Text(name)
	}
}
