package chars

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/tokenize"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A Unit numbers a character, or a run that is never split.
type Unit uint16

// The classes of unit. Each is also a unit itself, which stands for all members of
// the class that have no number of their own.
const (
	classBoundary = iota
	classNumber   // all numbers are one unit, but see shapeKey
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

// isPlain reports whether a character ends no piece, and is a unit by itself beside any
// other plain one.
func isPlain(r rune) bool {
	const han = "一"
	c := string(r)
	return utf8.ValidRune(r) && (len(c) == 1 || len(c) == 3) && !tokenize.IsSpace(r) && !isFullStop(r) &&
		tokenize.Whole(c+c) == len(c) && tokenize.Whole(c+han) == len(c) && tokenize.Whole(han+c) == len(han)
}

// shapeKey returns the key of all numbers of four digits, that of all single letters and pairs
// of capitals, or "" for any other shape. Standards tell 1949年 from 30 年, and B超 from App 超.
func shapeKey(class Unit, text string) string {
	const yearDigits = 4
	switch n := utf8.RuneCountInString(text); {
	case class == classNumber && n == yearDigits && strings.TrimFunc(text, unicode.IsDigit) == "":
		return "0000"
	case class == classCased && (n == 1 || n == 2 && strings.TrimFunc(text, unicode.IsUpper) == ""):
		return "AA"
	}
	return ""
}

// key returns the name under which some text of a class is counted, or "" for the class itself.
func (m *Model) key(class Unit, text string) string {
	if class == classNumber || class == classCased {
		return shapeKey(class, text)
	}
	return m.Variants.Key(text)
}

// unit returns the unit that some text makes.
func (m *Model) unit(text string) Unit {
	first := Unit(classSymbol)
	if r, size := utf8.DecodeRuneInString(text); r < planeSize {
		first = m.plane[r]
		if size == len(text) && first != classCased {
			return first
		}
	}
	key := m.key(first, text)
	if key == "" {
		return first
	}
	if id := m.index.Find(vocab.Hash(0, key)); id > 0 {
		return Unit(id)
	}
	return classOf(key)
}

// number gives the units of a batch their own numbers, where the model has none yet.
func (m *Model) number(b *Batch, text string, c *counts.Counts) {
	for i, u := range b.Units {
		if u >= classes {
			continue
		}
		key := m.key(u, text[b.Starts[i]:b.Starts[i+1]])
		if key == "" {
			continue
		}
		if _, found := c.Units.Find(key); found || c.Units.Len() < maxUnits {
			b.Units[i] = Unit(c.Units.Add(key))
		}
	}
}

// compileUnits sets up the ways from text to the units that have numbers.
func (m *Model) compileUnits(c *counts.Counts) {
	m.plane, m.plain = make([]Unit, planeSize), make([]Unit, planeSize)
	m.units = make([]unitInfo, max(classes, c.Units.Len()))
	for r := range rune(planeSize) {
		key := m.Variants.Key(string(r))
		if id, found := c.Units.Find(key); found {
			m.plane[r] = Unit(id)
		} else {
			m.plane[r] = classOf(key)
		}
		if isPlain(r) {
			m.plain[r] = m.plane[r]
		}
	}
	var entries []vocab.Entry
	for id := range m.units {
		m.units[id] = unitInfo{cost: unlistedCost, class: uint32(id)}
		if id >= classes {
			m.units[id].class = uint32(classOf(c.Units.Names[id]))
			entries = append(entries, vocab.Entry{Hash: vocab.Hash(0, c.Units.Names[id]), Number: uint32(id)})
		}
	}
	m.index = vocab.NewIndex(entries)
}
