package series

// The models take a few nanoseconds a step, so reading is most of a command's
// time. This file reads the plainest rows without splitting them, and leaves
// every other row, and every error, to readLine.

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/hmm"
)

type quickRows struct {
	targets []int // the place in a point of each column, or -1
	// symbols remembers short lines, by their bytes.
	symbols [1 << symbolCacheBits]struct {
		line   uint64
		symbol int
	}
}

const symbolCacheBits = 10

func newQuickRows(l Layout) quickRows {
	q := quickRows{targets: slices.Repeat([]int{-1}, l.width)}
	for i, column := range l.columns {
		q.targets[column] = i
	}
	return q
}

// readQuickly adds plain rows to the current piece, and returns the text after them.
func (p *parser) readQuickly(text string) string {
	switch {
	case p.layout.label >= 0 || p.piece.Len() == 0:
		return text
	case p.Kind == Symbols && p.layout.width == 1:
		return p.quickSymbols(text)
	case p.Kind == Numbers:
		return p.quickPoints(text)
	}
	return text
}

func (p *parser) quickSymbols(text string) string {
	const ones, golden = 0x0101010101010101, 0x9e3779b97f4a7c15
	symbols := p.piece.Symbols
	for len(symbols) < pieceSteps && len(text) >= 8 {
		// Find the line's end among eight bytes at once, with no branch to mispredict.
		word := binary.LittleEndian.Uint64([]byte(text[:8]))
		others := word ^ ones*'\n'
		ends := (others - ones) &^ others & (ones << 7)
		length, line := bits.TrailingZeros64(ends)/8, word&(ends^(ends-1))
		entry := &p.quick.symbols[line*golden>>(64-symbolCacheBits)]
		symbol := entry.symbol
		if ends == 0 || entry.line != line {
			if length = strings.IndexByte(text, '\n'); length < 0 {
				break
			}
			name := strings.TrimSuffix(text[:length], "\r")
			var known bool
			if symbol, known = p.Symbols.numbers[name]; !known || !p.plain(name) {
				break
			}
			if ends != 0 {
				entry.line, entry.symbol = line, symbol
			}
		}
		symbols, text = append(symbols, symbol), text[length+1:]
	}
	p.piece.Symbols = symbols
	return text
}

// plain reports whether a line that spells a symbol is read as that symbol.
func (p *parser) plain(name string) bool {
	return name[0] != '"' && !strings.HasPrefix(name, "\uFEFF") && (p.layout.separator == wholeLine || strings.IndexByte(name, p.layout.separator) < 0)
}

func (p *parser) quickPoints(text string) string {
	for len(p.piece.Points) < pieceSteps {
		point := p.nextPoint()
		rest, ok := p.quickPoint(point, text)
		if !ok {
			break
		}
		p.piece.Points, text = append(p.piece.Points, point), rest
	}
	return text
}

func (p *parser) quickPoint(point []float64, text string) (rest string, ok bool) {
	separator, decimal, at := p.layout.separator, p.notation.decimal, 0
	if decimal == separator || decimal == 0 {
		decimal = 0xff // no byte of UTF-8
	}
	if text == "" || p.layout.stamped && text[0]-'0' >= 10 {
		return "", false
	}
	for column, target := range p.quick.targets {
		if target >= 0 {
			if point[target], at, ok = quickNumber(text, at, decimal); !ok {
				return "", false
			}
		} else {
			for from := at; at < len(text) && (text[at] != separator || at == from) && text[at] != '\n'; at++ {
				if c := text[at]; c == '"' || c == '#' || c == separator || separator == ' ' && (c < ' ' || c > '~') {
					return "", false
				}
			}
		}
		end := separator
		if column == len(p.quick.targets)-1 {
			if end = '\n'; at < len(text) && text[at] == '\r' {
				at++
			}
		}
		if at == len(text) || text[at] != end {
			return "", false
		}
		at++
	}
	return text[at:], true
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// quickNumber reads the number at text[from:]. Up to 15 digits and a power of
// ten are both exact in a float64, so their quotient is correctly rounded.
func quickNumber(text string, from int, decimal byte) (x float64, end int, ok bool) {
	if from == len(text) {
		return 0, 0, false
	}
	negative := 0
	if text[from] == '-' {
		negative = 1
	}
	at, whole, places := from+negative, int64(0), 0
	for ; at < len(text) && text[at]-'0' < 10; at++ {
		whole = 10*whole + int64(text[at]-'0')
	}
	digits := at - from - negative
	if at < len(text) && text[at] == decimal {
		for at++; at < len(text) && text[at]-'0' < 10; at, places = at+1, places+1 {
			whole = 10*whole + int64(text[at]-'0')
		}
	}
	if digits += places; digits == 0 || at == len(text) {
		return 0, 0, false
	}
	if digits < len(powersOfTen) && text[at]|0x20 != 'e' {
		return math.Float64frombits(math.Float64bits(float64(whole)/powersOfTen[places]) | uint64(negative)<<63), at, true
	}
	if text[at]|0x20 == 'e' {
		for at++; at < len(text) && (text[at]-'0' < 10 || text[at] == '-' || text[at] == '+'); {
			at++
		}
	}
	number := text[from:at]
	if decimal == ',' {
		number = strings.Replace(number, ",", ".", 1)
	}
	x, err := strconv.ParseFloat(number, 64)
	return x, at, err == nil && math.Abs(x) <= hmm.MaxMagnitude
}
