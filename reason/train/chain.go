package train

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
)

// phaseNames are the phases of tracking.dl. Edge stands before the first step and after the last.
var phaseNames = [...]string{"edge", "unborn", "create", "stay", "move", "destroy", "gone"}

const phases = len(phaseNames)

// chain is the life of one thing: the numbers of its signs at each step, and its true phase there.
type chain struct {
	signs [][]int
	truth []int
}

// chainModel is a conditional random field. Its weights are those of each pair of phases, and then of each sign for each phase.
type chainModel struct {
	allowed [phases][phases]bool
	signs   int
}

func orderWeight(from, to int) int   { return from*phases + to }
func signWeight(sign, phase int) int { return (phases+sign)*phases + phase }

func (m *chainModel) admits(c chain) bool {
	last := 0
	for _, phase := range c.truth {
		if !m.allowed[last][phase] {
			return false
		}
		last = phase
	}
	return m.allowed[last][0]
}

// fit returns the weights under which the true phases are likeliest. Each weight costs penalty/2 times its square.
func (m *chainModel) fit(chains []chain, penalty float64) ([]float64, error) {
	size := signWeight(m.signs, 0)
	// The optimiser asks for the loss and then for its gradient, which are worked out together.
	gradient, at, total := make([]float64, size), []float64(nil), 0.0
	update := func(weights []float64) {
		if at != nil && floats.Equal(at, weights) {
			return
		}
		at, total = append(at[:0], weights...), penalty/2*floats.Dot(weights, weights)
		floats.ScaleTo(gradient, penalty, weights)
		for _, c := range chains {
			total += m.addLoss(gradient, weights, c)
		}
	}
	result, err := optimize.Minimize(optimize.Problem{
		Func: func(weights []float64) float64 { update(weights); return total },
		Grad: func(into, weights []float64) { update(weights); copy(into, gradient) },
	}, make([]float64, size), &optimize.Settings{GradientThreshold: 0.1, MajorIterations: 150}, &optimize.LBFGS{})
	if err != nil {
		return nil, err
	}
	return result.X, nil
}

// addLoss returns the negative log likelihood of a chain, by the forward-backward algorithm, and adds its gradient.
func (m *chainModel) addLoss(gradient, weights []float64, c chain) (loss float64) {
	var step [phases][phases]float64
	for from := range phases {
		for to := range phases {
			if m.allowed[from][to] {
				step[from][to] = math.Exp(weights[orderWeight(from, to)])
			}
		}
	}
	// Positions 0 and last are the edges.
	last := len(c.truth) + 1
	truth := append(append([]int{0}, c.truth...), 0)
	emit, forward, scale := make([][phases]float64, last+1), make([][phases]float64, last+1), make([]float64, last+1)
	forward[0][0], emit[last][0] = 1, 1
	for i := 1; i <= last; i++ {
		if i < last {
			var scores [phases]float64
			for _, sign := range c.signs[i-1] {
				floats.Add(scores[:], weights[signWeight(sign, 0):signWeight(sign+1, 0)])
			}
			most := floats.Max(scores[1:])
			for phase := 1; phase < phases; phase++ {
				emit[i][phase] = math.Exp(max(scores[phase]-most, -200))
			}
			loss += most - scores[truth[i]]
		}
		for to := range phases {
			for from := range phases {
				forward[i][to] += forward[i-1][from] * step[from][to] * emit[i][to]
			}
		}
		scale[i] = floats.Sum(forward[i][:])
		floats.Scale(1/scale[i], forward[i][:])
		loss += math.Log(scale[i]) - weights[orderWeight(truth[i-1], truth[i])]
		gradient[orderWeight(truth[i-1], truth[i])]--
	}
	backward := [phases]float64{1}
	for i := last; i > 0; i-- {
		var earlier, excess [phases]float64
		for to := range phases {
			excess[to] = forward[i][to] * backward[to]
			for from := range phases {
				share := step[from][to] * emit[i][to] * backward[to] / scale[i]
				earlier[from] += share
				gradient[orderWeight(from, to)] += forward[i-1][from] * share
			}
		}
		if backward = earlier; i < last {
			excess[truth[i]]--
			for _, sign := range c.signs[i-1] {
				floats.Add(gradient[signWeight(sign, 0):signWeight(sign+1, 0)], excess[:])
			}
		}
	}
	return loss
}
