package process

import (
	"fmt"

	"procreason/graph"
)

// StageNode returns the node of a process's stage, such as 'mitosis/2 metaphase'.
func StageNode(process string, number int, name string) graph.Term {
	return graph.Atom(fmt.Sprintf("%s/%d %s", process, number, Plain(name)))
}
