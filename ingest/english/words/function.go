package words

var functionWords = Named("function")

// IsFunctionWord reports whether a lower-case word carries grammar and no content.
func IsFunctionWord(word string) bool { return functionWords.Has(word) }
