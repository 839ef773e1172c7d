package corelex

// BasicType is one of CoreLex's basic types.
type BasicType struct {
	// Code is the type's three-letter name, and Meaning spells it out.
	Code, Meaning string
	// anchors are the keys of the WordNet senses under which the type lies.
	anchors []string
}

// BasicTypes lists the types in alphabetical order, after Buitelaar (1998).
var BasicTypes = [...]BasicType{
	{"abs", "abstraction", []string{"abstraction%1:03:00"}},
	{"act", "act", []string{"act%1:03:00"}},
	{"agt", "agent", []string{"causal_agent%1:03:00"}},
	{"anm", "animal", []string{"animal%1:03:00"}},
	{"art", "artifact", []string{"artifact%1:03:00"}},
	{"atr", "attribute", []string{"attribute%1:03:00"}},
	{"cel", "cell", []string{"cell%1:03:00"}},
	{"chm", "chemical", []string{"compound%1:27:00", "chemical_element%1:27:00"}},
	{"com", "communication", []string{"communication%1:03:00"}},
	{"con", "consequence", []string{"consequence%1:19:00"}},
	{"ent", "entity", []string{"entity%1:03:00"}},
	{"evt", "event", []string{"event%1:03:00"}},
	{"fod", "food", []string{"food%1:03:00"}},
	{"frm", "form", []string{"shape%1:03:00"}},
	{"grb", "biological group", []string{"biological_group%1:14:00"}},
	{"grp", "group", []string{"group%1:03:00"}},
	{"grs", "social group", []string{"social_group%1:14:00", "people%1:14:00"}},
	{"hum", "human", []string{"person%1:03:00"}},
	{"lfr", "life form", []string{"living_thing%1:03:00"}},
	{"lme", "linear measure", []string{"linear_measure%1:23:00"}},
	{"loc", "location", []string{"location%1:03:00"}},
	{"log", "geographical location", []string{"region%1:15:01"}},
	{"mea", "measure", []string{"measure%1:03:00"}},
	{"mic", "microorganism", []string{"microorganism%1:05:00"}},
	{"nat", "natural object", []string{"natural_object%1:03:00", "body_of_water%1:17:00", "land%1:17:00"}},
	{"phm", "phenomenon", []string{"phenomenon%1:03:00"}},
	{"pho", "physical object", []string{"physical_entity%1:03:00"}},
	{"plt", "plant", []string{"plant%1:03:00"}},
	{"pos", "possession", []string{"possession%1:03:00"}},
	{"pro", "process", []string{"process%1:03:00"}},
	{"prt", "part", []string{"part%1:17:00"}},
	{"psy", "psychological feature", []string{"psychological_feature%1:03:00"}},
	{"qud", "definite quantity", []string{"definite_quantity%1:23:00"}},
	{"qui", "indefinite quantity", []string{"indefinite_quantity%1:23:00"}},
	{"rel", "relation", []string{"relation%1:03:00"}},
	{"spc", "space", []string{"space%1:03:00"}},
	{"sta", "state", []string{"state%1:03:00"}},
	{"sub", "substance", []string{"matter%1:03:00"}},
	{"tme", "time", []string{"time_period%1:28:00", "time_unit%1:28:00", "time%1:03:00"}},
}
