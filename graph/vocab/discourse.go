package vocab

var discourse = []*Predicate{}
