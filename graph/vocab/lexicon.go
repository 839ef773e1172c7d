package vocab

var lexicon = []*Predicate{}
