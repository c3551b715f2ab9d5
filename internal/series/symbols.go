package series

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/hmmtag/hmmtag/internal/textio"
)

// MaxSymbols is the number of different symbols that can be gathered from data.
const MaxSymbols = 1 << 20

// An Alphabet numbers names. Composed and decomposed accents are the same to it.
type Alphabet struct {
	Names   []string
	numbers map[string]int
	room    int // how large it may grow; 0 if it is fixed
}

// NewAlphabet returns the fixed alphabet of the given distinct names.
func NewAlphabet(names []string) *Alphabet {
	a := &Alphabet{Names: names, numbers: make(map[string]int, len(names))}
	for i, name := range names {
		a.numbers[norm.NFC.String(name)] = i
	}
	return a
}

func growingAlphabet(room int) *Alphabet { return &Alphabet{numbers: map[string]int{}, room: room} }

func (a *Alphabet) find(name string) (int, bool) {
	if a == nil {
		return 0, false
	}
	number, ok := a.numbers[name]
	if !ok {
		number, ok = a.numbers[norm.NFC.String(name)]
	}
	if !ok && a.room == 0 { // numpy saves the symbol 1 as 1.000000000000000000e+00
		if x, err := strconv.ParseFloat(name, 64); err == nil && x == float64(int32(x)) {
			number, ok = a.numbers[strconv.Itoa(int(x))]
		}
	}
	return number, ok
}

// add appends the number of a name, which joins the alphabet if it is new and there is room.
func (a *Alphabet) add(numbers []int, what, name string) ([]int, error) {
	number, ok := a.find(name)
	switch {
	case ok:
		return append(numbers, number), nil
	case name == "" || strings.ContainsAny(name, "\t\r"):
		return nil, fmt.Errorf("found %.40q, expected a %s", name, what)
	case a.room == 0 && (name[0] == '>' || strings.Trim(name, strings.Join(a.Names, "")) == "") && utf8.RuneCountInString(a.Names[0]) == 1:
		return nil, fmt.Errorf("found %.40q, expected one of the model's %ss (%s); %w", name, what, Listed(a.Names), ErrCharacters)
	case a.room == 0:
		return nil, fmt.Errorf("found %.40q, expected one of the model's %ss (%s)", name, what, Listed(a.Names))
	case len(a.Names) == a.room:
		return nil, fmt.Errorf("there are more than %d different %ss, which is the limit", a.room, what)
	}
	name = strings.Clone(norm.NFC.String(name))
	a.numbers[name] = len(a.Names)
	a.Names = append(a.Names, name)
	return append(numbers, a.numbers[name]), nil
}

// Sort orders an alphabet that was gathered from data, numbers by value, and renumbers
// the data to match, so that the order of files does not matter.
func (a *Alphabet) Sort(data [][]int) {
	slices.SortFunc(a.Names, func(x, y string) int {
		i, _ := strconv.Atoi(x)
		j, _ := strconv.Atoi(y)
		return cmp.Or(cmp.Compare(i, j), cmp.Compare(x, y))
	})
	newNumbers := make([]int, len(a.Names))
	for i, name := range a.Names {
		newNumbers[a.numbers[name]] = i
		a.numbers[name] = i
	}
	for _, numbers := range data {
		for t, old := range numbers {
			numbers[t] = newNumbers[old]
		}
	}
}

// Listed joins the first few names for a message.
func Listed(names []string) string {
	if few := 8; len(names) > few {
		names = append(names[:few:few], "…")
	}
	return fmt.Sprintf("%.200s", strings.Join(names, ", "))
}

// cutCharacters cuts a long line too, since a chromosome may be written on one.
func cutCharacters(data []byte, atEOF bool) int {
	if n := textio.WholeLines(data, atEOF); n > 0 || len(data) < headBytes {
		return n
	}
	return max(0, norm.NFC.LastBoundary(data))
}

// readCharacters reads a sequence from each line, or from each record of a file that begins as FASTA does.
func (p *parser) readCharacters(chunk textio.Chunk) error {
	r := p.reader
	r.Kind, r.Symbols = Symbols, cmp.Or(r.Symbols, growingAlphabet(MaxSymbols))
	p.layout.Characters, p.layout.Observed = true, []int{0}
	_, arrowIsSymbol := r.Symbols.find(">")
	line := chunk.Line
	for text := range strings.Lines(norm.NFC.String(chunk.Text)) {
		var err error
		title, isTitle := strings.CutPrefix(strings.TrimPrefix(text, "\uFEFF"), ">")
		if isTitle && (p.record != "" || p.lastLine == 0 && !arrowIsSymbol) {
			p.record = append(strings.Fields(title), "unnamed")[0]
			err = p.endSequences()
		} else {
			err = p.addCharacters(text, line)
		}
		if err != nil {
			return p.fault(line, err)
		}
		line++
	}
	return nil
}

func (p *parser) addCharacters(text string, line int) (err error) {
	for _, c := range text {
		if unicode.IsSpace(c) || c == '\uFEFF' {
			continue
		}
		if p.current == nil || p.lastLine != line || len(p.current.Symbols)%pieceSteps == 0 {
			if _, err := p.nextStep(p.record, line); err != nil {
				return err
			}
		}
		s, seen := p.current, &p.cache[uint(c)%uint(len(p.cache))]
		if seen.key == uint64(c)+1 { // 0 marks an unused entry
			s.Symbols = append(s.Symbols, seen.symbol)
			continue
		}
		name := string(c)
		if _, known := p.reader.Symbols.find(name); !known && p.record != "" {
			name = strings.ToUpper(name) // in FASTA, lower case only marks repeats
		}
		s.Symbols, err = p.reader.Symbols.add(s.Symbols, "symbol", name)
		if err != nil {
			return err
		}
		seen.key, seen.symbol = uint64(c)+1, s.Symbols[len(s.Symbols)-1]
	}
	if p.record == "" && strings.HasSuffix(text, "\n") {
		return p.endSequences()
	}
	return nil
}
