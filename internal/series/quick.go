package series

// The models take a few nanoseconds a step, so reading is most of a command's
// time. This file reads the plainest rows without splitting them, and leaves
// every other row, and every error, to readRow.

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/eight"
)

// A symbolCache remembers the symbols of characters or short lines, under ten bits of a hash.
type symbolCache [1 << 10]struct {
	key    uint64
	symbol int
}

// readQuickly adds plain rows to the current sequence, up to the end of a piece, and returns the text after them.
func (p *parser) readQuickly(text string) string {
	steps, read := p.current.Len(), p.quickSymbols
	if p.reader.Kind == Numbers {
		read = p.quickPoints
	}
	text = read(text, (pieceSteps-steps%pieceSteps)%pieceSteps)
	p.lastLine += p.current.Len() - steps
	return text
}

func (p *parser) quickSymbols(text string, room int) string {
	const golden = 0x9e3779b97f4a7c15
	symbols := p.current.Symbols
	for ; room > 0 && len(text) >= 8; room-- {
		word := eight.Load(text)
		ends := eight.Equal(word, '\n')
		length, line := eight.First(ends), word&(ends^(ends-1))
		entry := &p.cache[line*golden>>(64-10)]
		symbol := entry.symbol
		if ends == 0 || entry.key != line {
			length = strings.IndexByte(text, '\n')
			name := strings.TrimSuffix(text[:max(length, 0)], "\r")
			var known bool
			symbol, known = p.reader.Symbols.numbers[name]
			if !known || name[0] == '"' || strings.HasPrefix(name, "\uFEFF") || strings.IndexByte(name, byte(p.layout.Delimiter)) >= 0 {
				break
			}
			if ends != 0 {
				entry.key, entry.symbol = line, symbol
			}
		}
		symbols = append(symbols, symbol)
		text = text[length+1:]
	}
	p.current.Symbols = symbols
	return text
}

func (p *parser) quickPoints(text string, room int) string {
	s, d := p.current, len(p.layout.Observed)
	for lines := text[:strings.LastIndexByte(text, '\n')+1]; room > 0 && lines != ""; room-- {
		s.values = slices.Grow(s.values, d)
		length := p.quickPoint(s.values[len(s.values):][:d], lines)
		if length == 0 {
			break
		}
		s.values = s.values[:len(s.values)+d]
		text, lines = text[length:], lines[length:]
	}
	return text
}

// quickPoint returns the length of the first line of text, or 0 if it is not plain.
// The text ends in a line break, which stops every loop here.
func (p *parser) quickPoint(point []float64, text string) (at int) {
	delimiter, decimal := byte(p.layout.Delimiter), p.notation.decimal
	if decimal == delimiter || decimal == 0 {
		decimal = 0xff // no byte of UTF-8
	}
	for column, target := range p.targets {
		from := at
		if target >= 0 {
			point[target], at = quickNumber(text, at, decimal)
		} else if column > 0 || text[0]-'0' < 10 || !p.layout.stamped {
			for c := text[at]; c != delimiter && c >= ' ' && c != '"' && c != '#' && (c <= '~' || delimiter != ' '); c = text[at] {
				at++
			}
		}
		if at == from || column < len(p.targets)-1 && text[at] != delimiter {
			return 0
		}
		at++
	}
	if text[at-1] == '\r' {
		at++
	}
	if text[at-1] != '\n' {
		return 0
	}
	return at
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// quickNumber reads the number at text[from:], and returns from as its end if there is none. Up
// to 15 digits and a power of ten are both exact in a float64, so their quotient is correctly rounded.
func quickNumber(text string, from int, decimal byte) (x float64, at int) {
	negative := 0
	if text[from] == '-' {
		negative = 1
	}
	whole, places := int64(0), 0
	for at = from + negative; text[at]-'0' < 10; at++ {
		whole = 10*whole + int64(text[at]-'0')
	}
	digits := at - from - negative
	if text[at] == decimal {
		for at++; text[at]-'0' < 10; at, places = at+1, places+1 {
			whole = 10*whole + int64(text[at]-'0')
		}
	}
	if digits+places > 0 && digits+places < len(powersOfTen) && text[at]|0x20 != 'e' {
		return math.Float64frombits(math.Float64bits(float64(whole)/powersOfTen[places]) | uint64(negative)<<63), at
	}
	for text[at]|0x20 == 'e' || text[at]-'0' < 10 || text[at] == '-' || text[at] == '+' {
		at++
	}
	x, err := strconv.ParseFloat(strings.Replace(text[from:at], ",", ".", 1), 64)
	if err != nil || math.Abs(x) > hmm.MaxMagnitude {
		return 0, from
	}
	return x, at
}
