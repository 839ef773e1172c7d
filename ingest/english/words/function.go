package words

import (
	"strings"
	"sync"
)

// Words of direction, such as up, down, around and through, are not here: they tell processes apart.
const functionWords = `a an the this that these those some any each every all both either neither such no
	i me my we us our you your he him his she her it its they them their one ones itself themselves
	something someone anything what which who whom whose when where why how whether
	am is are was were be been being do does did doing done has have had having
	can could may might must shall should will would cannot
	and or but nor so yet if then than because as while although though since until unless
	of in on at by for from to into onto with about during per via upon
	not also very too just only there here most more much many other others often usually sometimes
	s t d ll re ve m n`

var functionWordSet = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(functionWords) {
		set[word] = true
	}
	return set
})

// IsFunctionWord reports whether a lower-case word carries grammar and no content.
func IsFunctionWord(word string) bool { return functionWordSet()[word] }
