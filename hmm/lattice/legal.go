package lattice

import "math"

// legality is what a search needs to try only legal steps. With spans, most are not.
type legality struct {
	// options holds the candidates that have a legal way to the end, from the last
	// position to the first. Each position's are in reverse order, after one with noCandidate.
	options []option
	// heads holds, by what is offered, the first node that offers it, plus the stamp of its
	// position. Stamps only grow, so nothing needs clearing.
	heads  []uint64
	stamp  uint64
	floors [kinds]int64 // by what is offered
	bound  bool         // some option needs more than nothing
}

// Bit masks and floors know needs and offers modulo kinds. A clash costs time or narrows the
// beam, but lets no illegal step through.
const kinds = 64

type option struct{ candidate, needs, offers uint16 }

// findOptions goes through a sequence from its end.
func (s *search) findOptions(sequence [][]Candidate) {
	options, wanted := s.options[:0], uint64(math.MaxUint64)
	s.bound = false
	for i := len(sequence) - 1; i >= 0; i-- {
		options, wanted = appendOptions(append(options, option{candidate: noCandidate}), sequence[i], s.tables.States, wanted)
		s.bound = s.bound || wanted > 1
	}
	s.options = options
}

// appendOptions adds the candidates that offer something wanted, and returns what they need.
func appendOptions(options []option, candidates []Candidate, rules []stateEntry, wanted uint64) (_ []option, needed uint64) {
	n := len(options)
	options = resize(options, n+len(candidates))
	for k := len(candidates) - 1; k >= 0; k-- {
		rule := rules[candidates[k].State]
		live := wanted >> (rule.Offers % kinds) & 1
		options[n] = option{uint16(k), rule.Needs, rule.Offers}
		n += int(live)
		needed |= live << (rule.Needs % kinds)
	}
	return options[:n], needed
}

// extendLegally leads the nodes from first to end to the options of the next position. The
// best path may soon have no legal way on, hence a wide beam. But those that offer the same
// have the same ways on, so among them it can be narrow.
func (s *search) extendLegally(first, end int, candidates []Candidate, beam int64) {
	if end-first == 1 && s.followOnlyWay(first, candidates) {
		return
	}
	s.link(first, end)
	floor, last := s.floor, len(s.options)-1
	used := uint64(0) // the kinds whose floor is of this position
	if s.bound {
		s.beam = beam / 2
	}
	for ; s.options[last].candidate != noCandidate; last-- {
		o := s.options[last]
		if int(o.needs) < len(s.heads) && s.heads[o.needs] >= s.stamp {
			kind := o.offers % kinds
			own := s.floors[kind]
			if used>>kind&1 == 0 {
				own = floor
			}
			s.floor = max(floor, own)
			s.extend(first+int(s.heads[o.needs]-s.stamp), &candidates[o.candidate], int(o.candidate))
			s.floors[kind] = s.floor
			floor = max(floor, s.floor-(beam-s.beam))
			used |= 1 << kind
		}
	}
	s.options = s.options[:last]
}

// followOnlyWay reports whether the one node of a position has just one option, and if so takes
// it. With no rival, the step needs no score. Most of a text is like that, as it is far from any span.
func (s *search) followOnlyWay(h int, candidates []Candidate) bool {
	t, from := &s.tables, &s.nodes[h]
	offers, last := t.States[from.state].Offers, len(s.options)-1
	ways, k := 0, uint16(0)
	for ; s.options[last].candidate != noCandidate; last-- {
		if o := s.options[last]; o.needs == offers {
			ways++
			k = o.candidate
		}
	}
	if ways != 1 {
		return false
	}
	to := &candidates[k]
	s.nodes[s.n] = node{
		back: int32(s.n - h), pairs: t.States[to.State].pairs, after: to.After, ahead: t.pair(from.pairs, to.State).ahead,
		state: to.State, candidate: k,
	}
	s.n++
	s.options = s.options[:last]
	return true
}

// link chains the nodes that offer the same.
func (s *search) link(first, end int) {
	s.stamp += 1 << nodeBits
	for h := end - 1; h >= first; h-- {
		offers := int(s.tables.States[s.nodes[h].state].Offers)
		if offers >= len(s.heads) {
			s.heads = append(s.heads, make([]uint64, offers+1-len(s.heads))...)
		}
		head, own := &s.heads[offers], s.stamp+uint64(h-first)
		s.nodes[h].skip = int32(max(*head, own) - own)
		*head = own
	}
}
