package query

// Rest lets go of the results and memory that the program keeps for its next runs. Those runs then start afresh.
func (p *Program) Rest() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = nil
}
