package series

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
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
		if x, err := strconv.ParseFloat(name, 64); err == nil && isWhole(x) {
			number, ok = a.numbers[strconv.Itoa(int(x))]
		}
	}
	return number, ok
}

// number finds a name or, if there is room, adds it.
func (a *Alphabet) number(what, name string) (int, error) {
	number, ok := a.find(name)
	switch {
	case ok:
		return number, nil
	case name == "" || strings.ContainsAny(name, "\t\r"):
		return 0, fmt.Errorf("found %.40q, expected a %s", name, what)
	case a.room == 0:
		return 0, fmt.Errorf("found %.40q, expected one of the model's %ss (%s)", name, what, listed(a.Names))
	case len(a.Names) == a.room:
		return 0, fmt.Errorf("there are more than %d different %ss, which is the limit", a.room, what)
	}
	name = strings.Clone(norm.NFC.String(name))
	a.numbers[name], a.Names = len(a.Names), append(a.Names, name)
	return len(a.Names) - 1, nil
}

// sort orders a gathered alphabet, numbers by value, and returns the new number of each name.
func (a *Alphabet) sort() []int {
	if a == nil || a.room == 0 {
		return nil
	}
	slices.SortFunc(a.Names, func(x, y string) int {
		i, _ := strconv.Atoi(x)
		j, _ := strconv.Atoi(y)
		return cmp.Or(cmp.Compare(i, j), cmp.Compare(x, y))
	})
	newNumbers := make([]int, len(a.Names))
	for i, name := range a.Names {
		newNumbers[a.numbers[name]], a.numbers[name] = i, i
	}
	return newNumbers
}

// listed joins the first few names for a message.
func listed(names []string) string {
	const few = 8
	if len(names) > few {
		names = append(names[:few:few], "…")
	}
	return fmt.Sprintf("%.200s", strings.Join(names, ", "))
}
