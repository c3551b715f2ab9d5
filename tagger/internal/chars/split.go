package chars

// A word of the list has its length in units above its cost.
type word uint32

const costBits = 12

func wordOf(length int, cost uint32) word { return word(length)<<costBits | word(cost) }
func (w word) length() int                { return int(w >> costBits) }
func (w word) cost() uint32               { return uint32(w % (1 << costBits)) }

// split finds the best split: the one whose words are likeliest by their frequencies alone.
func (m *Model) split(b *Batch) {
	pairs, infos, spots, slots := m.pairs, m.units, b.spots[:len(b.Units)], b.pairs[:len(b.Units)]
	var oneBack, twoBack uint32 // the least costs up to there
	for i, unit := range b.Units {
		one, two := infos[unit].cost, uint32(pairs[slots[i]].cost&noEntry)
		best, word := oneBack+one, wordOf(1, one)
		other, longer := twoBack+two, wordOf(2, two)
		if other < best {
			best, word = other, longer
		}
		s := &spots[i]
		s.best, s.word = best, word
		if s.hits != 0 {
			best = b.weighHits(i)
		}
		oneBack, twoBack = best, oneBack
	}
}

// weighHits lets the longer entries that end at unit i compete for the best split.
func (b *Batch) weighHits(i int) uint32 {
	s := &b.spots[i]
	for h := s.hits; h != 0; h = b.hits[h-1].next {
		word := b.hits[h-1].word
		cost := word.cost()
		if before := i - word.length(); before >= 0 {
			cost += b.spots[before].best
		}
		if cost < s.best || cost == s.best && word < s.word {
			s.best, s.word = cost, word
		}
	}
	return s.best
}

// markSplit follows the best split back, and adds to each match its place and rarity. Where
// a word ends is a toss-up, so masks stand in for branches.
func markSplit(spots []spot) {
	const oneUnit = 1 << costBits
	var left word // with the length that is still to come
	for i := len(spots) - 1; i >= 0; i-- {
		left -= oneUnit
		fresh := word(int32(left) >> 31) // all ones where a word ends, and otherwise none
		left ^= (left ^ (spots[i].word - oneUnit)) & fresh
		ends := uint32(fresh & Ends)
		begins := uint32(left-oneUnit) >> 31 * Begins
		spots[i].match |= ends | begins | rarities[left.cost()/rareStep]
	}
}

// rarities holds that field of a match, by cost over rareStep.
var rarities = func() (r [1 << costBits / rareStep]uint32) {
	for i := range r {
		r[i] = uint32(min(max(i-rareFrom/rareStep, 0), 3)) << rarityShift
	}
	return r
}()
