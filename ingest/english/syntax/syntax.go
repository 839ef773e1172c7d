// Package syntax turns English text into sentences, tokens, tags, lemmas and Universal Dependencies trees.
package syntax
