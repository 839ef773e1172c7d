package vocab

// StoredRule keeps the rules of ingested rule files, which every later query sees.
var StoredRule = define("stored_rule", "a rule or directive of an ingested rule file, with its comment", "File", "Line", "Text")

var programs = []*Predicate{StoredRule}
