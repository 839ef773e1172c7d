package learn

import (
	"context"
	"slices"

	"procreason/graph"
	"procreason/ingest/format/aleph"
	"procreason/query"
	"procreason/query/tuple"
)

// The types of inferred modes.
const (
	nodeType   = "node"
	numberType = "number"
)

// A column may hold constants if it has at most mostConstants values, each in two rows on average.
const mostConstants = 50

// InferBias returns modes for a target where the user gave none: each of the user's own predicates, but for the
// excluded ones, may be followed from any argument; numbers get thresholds, and columns with few values constants.
func InferBias(ctx context.Context, options query.Options, target graph.Key, examples []Example, excluded []graph.Key) (aleph.Bias, error) {
	b, err := openBackground(ctx, options)
	if err != nil {
		return aleph.Bias{}, err
	}
	defer b.run.Close()
	head := aleph.Mode{Name: target.Name, Recall: 1}
	for column := range target.Arity {
		isNode := slices.ContainsFunc(examples, func(e Example) bool { return b.run.Value(e.Args[column]).IsSymbol() })
		head.Args = append(head.Args, aleph.Argument{Role: aleph.Input, Type: typeName(isNode)})
	}
	bias := aleph.Bias{Heads: []aleph.Mode{head}}
	for _, p := range b.catalogue {
		key := p.Key()
		if p.Builtin || key.Arity == 0 || key == target || slices.Contains(excluded, key) || !b.program.Accepts(key.Name, key.Arity, 0) {
			continue
		}
		cells, err := b.run.Relation(key.Name, key.Arity)
		if err != nil {
			return bias, err
		}
		bias.Body = append(bias.Body, modesFor(key, cells)...)
	}
	for _, sign := range []string{">=", "=<"} {
		bias.Body = append(bias.Body, aleph.Mode{Name: sign, Sign: sign, Recall: 1,
			Args: []aleph.Argument{{Role: aleph.Input, Type: numberType}, {Role: aleph.Constant, Type: numberType}}})
	}
	return bias, nil
}

func typeName(isNode bool) string {
	if isNode {
		return nodeType
	}
	return numberType
}

func modesFor(key graph.Key, cells []tuple.Value) []aleph.Mode {
	outputs, constants := make([]aleph.Argument, key.Arity), make([]aleph.Argument, key.Arity)
	for column := range outputs {
		values := tuple.NewSet(1, nil)
		for row := range slices.Chunk(cells, key.Arity) {
			values.Insert(row[column : column+1])
		}
		outputs[column] = aleph.Argument{Role: aleph.Output, Type: typeName(slices.ContainsFunc(values.Cells, tuple.Value.IsSymbol))}
		if constants[column] = outputs[column]; values.Len() <= min(mostConstants, len(cells)/key.Arity/2) {
			constants[column].Role = aleph.Constant
		}
	}
	var modes []aleph.Mode
	for column := range outputs {
		for _, args := range [][]aleph.Argument{outputs, constants} {
			args = slices.Clone(args)
			args[column].Role = aleph.Input
			if len(modes) == 0 || !slices.Equal(args, modes[len(modes)-1].Args) {
				modes = append(modes, aleph.Mode{Name: key.Name, Args: args, Recall: aleph.AllAnswers})
			}
		}
	}
	return modes
}
