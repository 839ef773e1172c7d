package roles

import (
	"slices"

	"procreason/ingest/english/linear"
)

// decoder labels sentences. A domain is a style or a process for which the model has weights of its own, and the decoder
// uses those of some domains.
type decoder struct {
	*Model
	domains []feature
	// sharpness scales every score.
	sharpness float32
	// hides, if set, says which features to leave out, by their position.
	hides         func(position int) bool
	plain, copies linear.Features
}

// inDomains returns the features once for each domain, marked so that each copy has its own weights.
func (d *decoder) inDomains(features linear.Features) linear.Features {
	copies, n := slices.Grow(d.copies[:0], len(features)*len(d.domains))[:len(features)*len(d.domains)], 0
	for i, f := range features {
		if d.hides == nil || !d.hides(i) {
			for _, domain := range d.domains {
				copies[n] = f.With(domain)
				n++
			}
		}
	}
	d.plain, d.copies = features[:0], copies[:n]
	return d.copies
}

// mayAnchor lists the words that can be the main trigger: those with content or, if there are none, all.
func (r *reading) mayAnchor() []int {
	var content, all []int
	for i, t := range r.Tokens {
		all = append(all, i)
		if r.words[i].standing.fills() && (t.UPOS == "VERB" || t.UPOS == "NOUN" || t.UPOS == "ADJ" || t.UPOS == "PROPN" || t.Dep == "cop") {
			content = append(content, i)
		}
	}
	if content == nil {
		return all
	}
	return content
}

// anchorOdds returns the probability that each of some words is the main trigger.
func (d *decoder) anchorOdds(r *reading, candidates []int) []float32 {
	odds := make([]float32, len(candidates))
	for n, i := range candidates {
		d.anchors.Score(d.inDomains(r.describeAnchor(d.plain, i)), odds[n:n+1])
	}
	for n := range odds {
		odds[n] *= d.sharpness
	}
	linear.Softmax(odds)
	return odds
}

// odds holds a probability for each class.
type odds = [classCount]float32

// link holds the probability of each pair of classes for a word and the one before it, indexed by the earlier first.
type link [classCount]odds

func (l *link) odds() (sum odds) {
	for _, row := range l {
		for c, p := range row {
			sum[c] += p
		}
	}
	return sum
}

// links runs the forward-backward algorithm of a conditional random field over a sentence.
func (d *decoder) links(r *reading, anchor int) []link {
	links := make([]link, len(r.words))
	before := odds{outside: 1}
	var left trail
	var own odds
	var scores [classCount * classCount]float32
	for i := range links {
		d.words.Score(d.inDomains(r.describeWord(d.plain, i, anchor, left)), own[:])
		left.add(r, i, anchor)
		d.joints.Score(d.inDomains(r.describeJoint(d.plain, i)), scores[:])
		for pair := range scores {
			scores[pair] = (scores[pair] + own[pair%len(own)]) * d.sharpness
		}
		linear.Softmax(scores[:])
		for previous := range links[i] {
			for c := range own {
				links[i][previous][c] = before[previous]*scores[previous*len(own)+c] + tiny
			}
		}
		before = links[i].odds()
		normalise(&before)
	}
	// The backward pass: once a word's probabilities are final, they rescale the pairs of classes that end in that word.
	after := before
	for i := len(links) - 1; i >= 0; i-- {
		forward, earlier := links[i].odds(), odds{}
		for previous := range links[i] {
			for c := range after {
				links[i][previous][c] *= after[c] / forward[c]
				earlier[previous] += links[i][previous][c]
			}
		}
		after = earlier
	}
	return links
}

// tiny keeps probabilities away from 0.
const tiny = 1e-20

func normalise(p *odds) {
	var sum float32
	for _, x := range p {
		sum += x
	}
	for c := range p {
		p[c] /= sum
	}
}

// caution scales down the scores of a trained model. Training hid some features each time, so with all of them the model
// is too sure.
const caution = 0.42

// likely is the probability above which a word gets its likeliest role. The threshold that gives the best F1 is about
// half of that F1.
var likely = [...]float32{Library: 0.3, Table: 0.22}

// wordOdds returns the best anchor, and the odds of each word's class, averaged over the few anchors that are plausible.
func (d *decoder) wordOdds(r *reading) (anchor int, mixed []odds) {
	const most, plausible = 3, 0.15
	candidates := r.mayAnchor()
	chances := d.anchorOdds(r, candidates)
	anchor, mixed = candidates[linear.Best(chances)], make([]odds, len(r.words))
	for n := range most {
		best := linear.Best(chances)
		if n > 0 && chances[best] < plausible {
			break
		}
		for i, l := range d.links(r, candidates[best]) {
			for c, p := range l.odds() {
				mixed[i][c] += p * chances[best]
			}
		}
		chances[best] = 0
	}
	for i := range mixed {
		normalise(&mixed[i])
	}
	return anchor, mixed
}

// label returns a class for each word. If no word is likely to be a trigger, the anchor is.
func (d *decoder) label(r *reading) []class {
	anchor, mixed := d.wordOdds(r)
	classes := make([]class, len(r.words))
	for i := range mixed {
		roles := mixed[i][:1+len(d.style.Roles())]
		if c := linear.BestBut(roles, int(outside)); roles[c] > likely[d.style] && (d.style == Table || r.words[i].standing.fills() && r.Tokens[i].Relation() != "aux") {
			classes[i] = class(c)
		}
	}
	if !slices.Contains(classes, trigger) {
		classes[anchor] = trigger
	}
	return classes
}
