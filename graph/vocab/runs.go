package vocab

var runs = []*Predicate{}
