package vocab

import (
	"unicode"
	"unicode/utf8"
)

// A Shape is the coarse look of a word.
type Shape uint8

const (
	Lower  Shape = iota // letters, of which the first is no capital
	Title               // a capital, then some small letter
	Upper               // capitals only
	Number              // a digit anywhere
	Symbol              // no letter or digit
	Shapes              // how many there are
)

// ShapeOf returns the shape of a word.
func ShapeOf(word string) Shape {
	shape := Symbol
	for _, r := range word {
		switch {
		case 'a' <= r && r <= 'z' && shape < Upper: // the commonest, and no news
		case unicode.IsDigit(r):
			return Number
		case unicode.IsUpper(r):
			if shape == Symbol {
				shape = Upper
			}
		case !unicode.IsLetter(r):
		case shape == Symbol:
			shape = Lower
		case shape == Upper:
			shape = Title
		}
	}
	return shape
}

// Capitalise returns a word with a capital as its first letter.
func Capitalise(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	if capital := unicode.ToTitle(first); capital != first {
		return string(capital) + word[size:]
	}
	return word
}
