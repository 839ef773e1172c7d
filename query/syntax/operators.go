package syntax

// infix describes an operator as Prolog does: a higher priority binds more loosely.
type infix struct {
	priority int
	grouping grouping
}

type grouping uint8

const (
	neither grouping = iota
	leftward
	rightward
	flat // a, b, c is one term with three arguments
)

const (
	clausePriority   = 1200
	argumentPriority = 999
	comparePriority  = 700
)

var infixOperators = map[string]infix{
	":-": {clausePriority, neither},
	";":  {1100, flat}, "|": {1100, neither}, "->": {1050, rightward}, ",": {1000, flat},
	"=": {comparePriority, neither}, `\=`: {comparePriority, neither},
	"==": {comparePriority, neither}, `\==`: {comparePriority, neither},
	"=:=": {comparePriority, neither}, `=\=`: {comparePriority, neither},
	"<": {comparePriority, neither}, "=<": {comparePriority, neither},
	">": {comparePriority, neither}, ">=": {comparePriority, neither},
	"@<": {comparePriority, neither}, "@=<": {comparePriority, neither},
	"@>": {comparePriority, neither}, "@>=": {comparePriority, neither},
	"is": {comparePriority, neither}, "as": {comparePriority, neither},
	"+": {500, leftward}, "-": {500, leftward},
	"*": {400, leftward}, "/": {400, leftward}, "//": {400, leftward},
	"mod": {400, leftward}, "rem": {400, leftward}, "div": {400, leftward},
	"**": {200, rightward}, "^": {200, rightward}, ":": {200, rightward},
}

var prefixOperators = map[string]int{
	":-": clausePriority, "?-": clausePriority,
	"table": 1150, "dynamic": 1150, "discontiguous": 1150,
	`\+`: 900,
	"-":  200, "+": 200, "#": 200,
}

// foreignOperators says what to do about the operators of other languages, and those of Prolog that this one lacks.
var foreignOperators = map[string]string{
	"<=": "write =<", "=>": "write >=", "<>": `write \=`, "/=": `write \=`, "=@=": "write ==", "~": `write \+`,
	"&&": "write a comma", "&": "write a comma", ":=": "write :- for a rule, or is for arithmetic", "#=": "write is, or =:=",
	"<<": noBits, ">>": noBits, `/\`: noBits, `\/`: noBits,
	"=..": "terms are plain constants, which cannot be taken apart", "-->": "there are no grammar rules; write :- for a rule",
}

const noBits = "there are no operations on bits; use *, // and mod"

// maxDepth bounds the nesting of terms, so that no input can overflow the stack.
const maxDepth = 500

// chain is a row of operands and operators that is being arranged into a tree by priority.
type chain struct {
	*parser
	links []*link
	// prefixes counts the first link's prefix operators that have been used.
	prefixes int
}

func (p *parser) chain(s *sequence) *chain {
	return &chain{parser: p, links: append([]*link{{Operand: s.First}}, s.Rest...)}
}

// arrange builds the longest term at the start of the chain whose operators have at most this priority.
func (c *chain) arrange(limit, depth int) (Term, error) {
	left, err := c.operand(depth)
	previous := 0
	for err == nil && len(c.links) > 0 {
		at := c.tokenOf(c.links[0].Infix)
		op, ok := infixOperators[at.text]
		if !ok {
			return left, c.Errorf(at.Span, "unexpected %s", at.text).WithHint("put a comma between two goals")
		}
		if op.priority > limit {
			break
		}
		if op.priority == previous && op.grouping == neither {
			return left, c.Errorf(at.Span, "%s cannot be chained", at.text).
				WithHint("write two goals with a comma between, or end the clause before it with a full stop")
		}
		continues := op.grouping == flat && previous == op.priority && left.Name == at.text
		if !continues {
			depth++
		}
		rightLimit := op.priority - 1
		if op.grouping == rightward {
			rightLimit++
		}
		var right Term
		right, err = c.arrange(rightLimit, depth)
		if continues {
			left.Args, left.End = append(left.Args, right), right.End
		} else {
			left = Term{Kind: Compound, Name: at.text, Args: []Term{left, right}, Span: Span{left.Start, right.End}}
		}
		previous = op.priority
	}
	return left, err
}

func (c *chain) operand(depth int) (Term, error) {
	next := c.links[0].Operand
	if depth > maxDepth {
		return Term{}, c.tooDeep(c.tokenOf(next.first()))
	}
	if c.prefixes == len(next.Prefixes) {
		c.links, c.prefixes = c.links[1:], 0
		return c.primary(next, depth)
	}
	at := c.tokenOf(next.Prefixes[c.prefixes])
	priority := prefixOperators[at.text]
	if priority == 0 {
		return Term{}, c.Errorf(at.Span, "unexpected %s", at.text).WithHint("a goal or a value is missing before it")
	}
	c.prefixes++
	arg, err := c.arrange(priority, depth+1)
	return Term{Kind: Compound, Name: at.text, Args: []Term{arg}, Span: Span{at.Start, arg.End}}, err
}

// arguments arranges a chain as the terms between its commas.
func (c *chain) arguments(depth int) ([]Term, error) {
	var args []Term
	for {
		arg, err := c.arrange(argumentPriority, depth)
		if args = append(args, arg); err != nil || len(c.links) == 0 {
			return args, err
		}
		switch at := c.tokenOf(c.links[0].Infix); at.text {
		case ",":
		case "|":
			return nil, c.Errorf(at.Span, "a list is a plain constant and cannot be split with |").
				WithHint("use member(Item, List) to reach its items")
		default:
			return nil, c.Errorf(at.Span, "unexpected %s among arguments", at.text).
				WithHint("close the bracket before it, or put a comma between arguments")
		}
	}
}
