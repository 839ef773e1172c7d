package measure

// Measure is one named figure of a report.
type Measure struct {
	Name    string
	Percent float64
	Cases   int
}

// Named returns an accuracy as a figure of a report.
func (a Accuracy) Named(name string) Measure { return Measure{name, a.Percent(), a.Total} }
