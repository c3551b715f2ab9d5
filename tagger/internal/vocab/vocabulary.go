package vocab

import "strings"

// A Vocabulary numbers strings in the order in which it first meets them.
// The zero value is empty.
type Vocabulary struct {
	Names []string
	ids   map[string]int
}

// Add returns the number of name, which it gets now if it is new.
func (v *Vocabulary) Add(name string) int {
	id, found := v.ids[name]
	if !found {
		if v.ids == nil {
			v.ids = map[string]int{}
		}
		id, name = len(v.Names), strings.Clone(name) // or it would keep a whole block of input alive
		v.Names, v.ids[name] = append(v.Names, name), id
	}
	return id
}

// Find returns the number of name, if it has one.
func (v *Vocabulary) Find(name string) (id int, found bool) {
	id, found = v.ids[name]
	return id, found
}

// Len returns how many strings there are.
func (v *Vocabulary) Len() int { return len(v.Names) }
