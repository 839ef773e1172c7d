package vocab

var events = []*Predicate{}
