package vocab

var programs = []*Predicate{}
