package reason

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/ingest/knowledge/library"
	"procreason/query"
	"procreason/reason/discourse"
	"procreason/reason/rules"
)

// RuleFiles lists the built-in rule files.
func RuleFiles() []rules.File { return rules.List() }

// RuleText returns a built-in rule file, ready to edit.
func RuleText(name string) (string, error) {
	text, ok := rules.Text(strings.TrimSuffix(name, ".dl"))
	if !ok {
		text, ok = rules.Text(discourse.Prefix + name) // as label --rules names it
	}
	if !ok {
		return "", fmt.Errorf("no built-in rule file is called %q; reason rules lists them", name)
	}
	return text, nil
}

// ruleOptions returns the program that a user means by a built-in name or a path, or gives as text.
func ruleOptions(name, text string) (query.Options, error) {
	if text != "" {
		return query.Options{Files: []query.Source{{Name: name, Text: text}}}, nil
	}
	if _, builtin := rules.Text(name); builtin {
		return query.Options{Use: []string{name}}, nil
	}
	if _, err := os.Stat(name); err != nil && name != "-" && !strings.ContainsAny(name, `./\`) {
		return query.Options{}, fmt.Errorf("%s is neither a file nor a built-in rule file; reason rules lists those", name)
	}
	file, err := textfile.Read(name)
	return query.Options{Files: []query.Source{{Name: file.Name, Text: file.Text}}}, err
}

// Topics returns the files of the built-in process library.
func Topics() ([]library.Topic, error) { return library.Builtin() }

// TopicText returns one file of the built-in process library, ready to edit.
func TopicText(name string) (string, error) {
	topics, err := Topics()
	for _, topic := range topics {
		if topic.Name == name || topic.Name == name+".txt" {
			return topic.Text, nil
		}
	}
	return "", cmp.Or(err, fmt.Errorf("the library has no topic %q; reason library lists them", name))
}
