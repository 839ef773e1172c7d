package learn

import "fmt"

// obstacle records how far the searches came, to say why they found no rule.
type obstacle struct {
	// described is set if a bottom clause had a literal, and shared if one held of enough positives.
	described, shared bool
	// nearest counts the best safe clause that was not good enough.
	nearest counts
}

func (o *obstacle) add(judge objective, other obstacle) {
	o.described, o.shared = o.described || other.described, o.shared || other.shared
	o.nearest = nearer(judge, o.nearest, other.nearest)
}

func (c *covering) whyEmpty(timedOut bool) string {
	n := c.obstacle.nearest
	switch {
	case timedOut:
		return fmt.Sprintf("the time limit of %v came before the first rule; raise --time-limit, or lower --nodes or --depth", c.TimeLimit)
	case int(c.total) < c.MinPositives:
		return fmt.Sprintf("a rule must cover %d positives, and there are %d; add examples, or lower --min-positives", c.MinPositives, c.total)
	case len(c.modes) == 0:
		return "no body mode can be used; each needs a modeb declaration, facts or rules in the background, and a determination if the file has any"
	case !c.obstacle.described:
		return "the background says nothing about the positives through these modes; " +
			"check that the examples spell their names as the facts do, and that a modeb has a + argument of a type that the modeh has"
	case !c.obstacle.shared:
		return fmt.Sprintf("no goal holds of %d positives; turn a # argument into a - argument, or lower --min-positives", c.MinPositives)
	case c.recursive:
		return "only recursive clauses fit the examples, and they derive nothing without a base case; add modes that can give one"
	case n.goals == 0:
		return fmt.Sprintf("no clause of up to %d goals that covers %d positives binds every variable of the head, so none is safe; "+
			"add a mode or a type predicate for each argument, or raise --max-body or --depth", c.MaxBody, c.MinPositives)
	case c.PositiveOnly:
		return "no clause holds of the positives clearly more often than of random instances; add negatives, or background that sets the positives apart"
	}
	best := fmt.Sprintf("the best clause covers %d positives and %d negatives", n.positives, n.negatives)
	if c.Noise != AnyNoise && n.negatives > c.Noise {
		return fmt.Sprintf("%s, and the noise limit is %d; raise --noise or --max-body, or add background that tells them apart", best, c.Noise)
	}
	if n.precision() >= c.MinPrecision {
		return best + ", which is no better than picking examples by chance; raise --max-body or --depth, or add background that tells them apart"
	}
	return fmt.Sprintf("%s, below the precision of %v; lower --min-precision, raise --max-body or --depth, or add background that tells them apart", best, c.MinPrecision)
}
