package chars

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A Unit numbers a character, or a run that is never split.
type Unit uint16

// The classes of unit. Each is also a unit itself, which stands for all members of
// the class that have no number of their own.
const (
	classBoundary = iota
	classNumber   // all numbers are one unit
	classCased    // and so are all words in Latin and like scripts
	classHan
	classNumeral
	classHiragana
	classKatakana
	classLetter
	classSymbol
	classes

	boundary  Unit = classBoundary
	maxUnits       = math.MaxUint16
	planeSize      = 1 << 16
)

// classOf returns the class of a unit's key.
func classOf(key string) Unit {
	switch r, _ := utf8.DecodeRuneInString(key); {
	case strings.ContainsRune("〇○零一二三四五六七八九十百千万萬亿億两兩", r):
		return classNumeral
	case unicode.Is(unicode.Han, r):
		return classHan
	case unicode.IsDigit(r):
		return classNumber
	case unicode.IsUpper(r) || unicode.IsLower(r):
		return classCased
	case unicode.Is(unicode.Hiragana, r):
		return classHiragana
	case unicode.Is(unicode.Katakana, r) || r == 'ー':
		return classKatakana
	case unicode.IsLetter(r):
		return classLetter
	}
	return classSymbol
}

// unit returns the unit that some text makes.
func (m *Model) unit(text string) Unit {
	if r, size := utf8.DecodeRuneInString(text); size == len(text) && r < planeSize {
		return m.plane[r]
	}
	key := m.Variants.Key(text)
	if id := m.index.Find(vocab.Hash(0, key)); id > 0 {
		return Unit(id)
	}
	return classOf(key)
}

// number gives the units of a piece their own numbers, where the model has none yet.
func (m *Model) number(p *Piece, text string, c *counts.Counts) {
	for i, u := range p.Units {
		if u < classes && u != classNumber && u != classCased {
			key := m.Variants.Key(text[p.Starts[i]:p.Starts[i+1]])
			if _, found := c.Units.Find(key); found || c.Units.Len() < maxUnits {
				p.Units[i] = Unit(c.Units.Add(key))
			}
		}
	}
}

// compileUnits sets up the ways from text to the units that have numbers.
func (m *Model) compileUnits(c *counts.Counts) {
	m.plane, m.units = make([]Unit, planeSize), make([]unitInfo, max(classes, c.Units.Len()))
	for r := range rune(planeSize) {
		key := m.Variants.Key(string(r))
		if id, found := c.Units.Find(key); found {
			m.plane[r] = Unit(id)
		} else {
			m.plane[r] = classOf(key)
		}
	}
	var entries []vocab.Entry
	for id := range m.units {
		if m.units[id] = (unitInfo{cost: unlistedCost, class: uint16(id)}); id >= classes {
			m.units[id].class = uint16(classOf(c.Units.Names[id]))
			entries = append(entries, vocab.Entry{Hash: vocab.Hash(0, c.Units.Names[id]), Number: uint32(id)})
		}
	}
	m.index = vocab.NewIndex(entries)
}
