package vocab

// Statements lists the predicates for what a process file's line or a sentence states outright.
var Statements = []*Predicate{ProcessNeeds, ProcessMakes, ProcessChanges, ProcessMoves, ProcessRate, ProcessCauses, Law}
