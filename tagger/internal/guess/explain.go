package guess

import (
	"fmt"
	"slices"

	"github.com/hmmtag/hmmtag/hmm/lattice"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// A Clue is a feature of a word, with what it says about each open state.
type Clue struct {
	Description string
	Scores      []lattice.Score
}

// Clues returns the features on which a guess rests. The name of a state
// describes the features that speak of related words.
func (g *Guesser) Clues(word string, name func(lattice.State) string) (clues []Clue) {
	for _, f := range spell(word, 0, g.Stemmed).appendFeatures(nil, g.commonest) {
		if r := g.index.Find(f.hash()); r != 0 {
			clues = append(clues, Clue{f.describe(name), slices.Clone(g.sum(&Scratch{rows: []row{r}}))})
		}
	}
	return clues
}

var shapeNames = [...]string{
	vocab.Lower: "no capital", vocab.Title: "capitalised", vocab.Upper: "all capitals",
	vocab.Number: "has a digit", vocab.Symbol: "no letter or digit",
}

func (f feature) describe(name func(lattice.State) string) string {
	switch f.kind {
	case kindPattern:
		var runs []byte
		for packed := f.number; packed != 0; packed >>= 8 {
			runs = append([]byte{byte(packed)}, runs...)
		}
		return fmt.Sprintf("pattern %q", runs)
	case kindLength:
		return fmt.Sprint("length ", f.number)
	case kindSuffix:
		return fmt.Sprintf("ends in %q", f.text)
	case kindPrefix:
		return fmt.Sprintf("starts with %q", f.text)
	case kindShapedSuffix:
		return fmt.Sprintf("%s and ends in %q", shapeNames[f.number], f.text)
	case kindOtherCase:
		if f.number>>3 == 0 {
			return shapeNames[f.number] + ", and unknown in any letter case"
		}
		return name(lattice.State(f.number>>3)) + " in another letter case"
	case kindStem:
		return fmt.Sprintf("stem of a known %s, plus %q", name(lattice.State(f.number)), f.text)
	case kindShorter:
		return fmt.Sprintf("a known %s, plus %q", name(lattice.State(f.number)), f.text)
	}
	return fmt.Sprint("feature of kind ", f.kind)
}
