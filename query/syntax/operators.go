package syntax

// infix describes an operator as Prolog does: a higher priority binds more loosely. The printer sets its brackets by
// these tables, and a test holds them to the grammar.
type infix struct {
	priority int
	grouping grouping
}

type grouping uint8

const (
	neither grouping = iota
	toLeft
	toRight
	flat // a, b, c is one term with three arguments
)

const (
	clausePriority   = 1200
	argumentPriority = 999
	comparePriority  = 700
)

var infixOperators = map[string]infix{
	":-": {clausePriority, neither},
	";":  {1100, flat}, "|": {1100, neither}, "->": {1050, toRight}, ",": {1000, flat},
	"=": {comparePriority, neither}, `\=`: {comparePriority, neither},
	"==": {comparePriority, neither}, `\==`: {comparePriority, neither},
	"=:=": {comparePriority, neither}, `=\=`: {comparePriority, neither},
	"<": {comparePriority, neither}, "=<": {comparePriority, neither},
	">": {comparePriority, neither}, ">=": {comparePriority, neither},
	"@<": {comparePriority, neither}, "@=<": {comparePriority, neither},
	"@>": {comparePriority, neither}, "@>=": {comparePriority, neither},
	"is": {comparePriority, neither}, "as": {comparePriority, neither},
	"+": {500, toLeft}, "-": {500, toLeft},
	"*": {400, toLeft}, "/": {400, toLeft}, "//": {400, toLeft},
	"mod": {400, toLeft}, "rem": {400, toLeft}, "div": {400, toLeft},
	"**": {200, toRight}, "^": {200, toRight}, ":": {200, toRight},
}

var prefixOperators = map[string]int{
	":-": clausePriority, "?-": clausePriority,
	"table": 1150, "dynamic": 1150, "discontiguous": 1150,
	`\+`: 900,
	"-":  200, "+": 200, "#": 200,
}
