package corpus

import (
	"cmp"
	"math/bits"
	"slices"
	"unsafe"
)

// Words and fields are short, and of every length, so a loop over their bytes ends
// in a mispredicted branch each time. These functions take eight or more at once.

// skipVisibleASCII returns the next place from i on that is white space, a control
// character or not ASCII.
func skipVisibleASCII(s string, i int) int { return skipASCIIFrom('!', s, i) }

// skipASCIIFrom returns the next place from i on that is less than lowest, or not ASCII.
func skipASCIIFrom(lowest byte, s string, i int) int {
	for ; i < len(s); i += 8 {
		if stops := belowOrWide(loadPadded(s[i:]), lowest); stops != 0 {
			return i + bits.TrailingZeros64(stops)/8
		}
	}
	return len(s)
}

// loadPadded returns the first eight bytes of s, which is not empty, with zeros for any that it lacks.
func loadPadded(s string) uint64 {
	switch n := uint(len(s)); {
	case n >= 8:
		return load(s)
	case n >= 4:
		return load32(s) | load32(s[n-4:])<<(8*(n-4)%64)
	default:
		return uint64(s[0]) | uint64(s[n/2])<<(8*(n/2)%64) | uint64(s[n-1])<<(8*(n-1)%64)
	}
}

func load32(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

func load[S string | []byte](s S) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 | uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// belowOrWide does as below, and also marks the bytes that are not ASCII.
func belowOrWide(eight uint64, limit byte) uint64 {
	return (eight - ones*uint64(limit) | eight) & (ones * 0x80)
}

// below marks the first of eight bytes that is less than limit, and perhaps later ones.
func below(eight uint64, limit byte) uint64 {
	return (eight - ones*uint64(limit)) &^ eight & (ones * 0x80)
}

const ones = 0x0101010101010101

// appendFields appends the parts of line between separators.
func appendFields(fields []string, line string, separator byte) []string {
	start := 0
	for i := 0; i < len(line); i += 8 {
		x := loadPadded(line[i:]) ^ ones*uint64(separator)
		for equal := ^(x&(ones*0x7f) + ones*0x7f | x) & (ones * 0x80); equal != 0; equal &= equal - 1 {
			if at := i + bits.TrailingZeros64(equal)/8; at < len(line) { // and not in the padding
				fields, start = append(fields, line[start:at]), at+1
			}
		}
	}
	return append(fields, line[start:])
}

// appendVerbatim appends each form, with a slash and its tag if wanted, and a space.
func appendVerbatim(dst []byte, s *Sentence, tags bool) []byte {
	const size = 16
	out, n := dst[:cap(dst)], len(dst)
	for i := range s.Tokens {
		t := &s.Tokens[i]
		if room := len(t.Form) + len(t.Tag) + 2*size; n+room > len(out) {
			out = slices.Grow(out[:n], room)
			out = out[:cap(out)]
		}
		// Where a form is part of the text, one move of a fixed size takes half the time
		// of a copy that must first tell its length.
		if at := uint(t.Start - s.Offset); len(t.Form) <= size && at < uint(len(s.Text)) && at+size <= uint(len(s.Text)) && unsafe.StringData(s.Text[at:at+size]) == unsafe.StringData(t.Form) {
			copy(out[n:n+size], s.Text[at:at+size])
		} else {
			copy(out[n:], t.Form)
		}
		if n += len(t.Form); tags {
			room, tag := (*[size]byte)(out[n:n+size]), t.Tag
			if last := uint(len(tag) - 2); last <= 4 { // most tags, in three overlapping moves
				room[1], room[2] = tag[0], tag[1]
				room[1+last/2], room[2+last/2] = tag[last/2], tag[last/2+1]
				room[1+last], room[2+last] = tag[last], tag[last+1]
			} else {
				tag = cmp.Or(tag, blank)
				copy(out[n+1:], tag)
			}
			room[0], n = '/', n+1+len(tag)
		}
		out[n] = ' '
		n++
	}
	return out[:n]
}
