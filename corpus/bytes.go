package corpus

import (
	"math/bits"
	"unicode/utf8"
	"unsafe"
)

// Words and fields are short, and of every length, so a loop over their bytes ends
// in a mispredicted branch each time. These functions take eight or more at once.

// skipVisibleASCII returns the next place from i on that is white space, a control
// character or not ASCII.
func skipVisibleASCII(s string, i int) int {
	for ; i+8 <= len(s); i += 8 {
		if stops := below(load(s[i:]), '!'); stops != 0 {
			return i + bits.TrailingZeros64(stops)/8
		}
	}
	for i < len(s) && '!' <= s[i] && s[i] < utf8.RuneSelf {
		i++
	}
	return i
}

func load[S string | []byte](s S) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 | uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// below marks the first of eight bytes that is less than limit or not ASCII, and
// perhaps later ones.
func below(eight uint64, limit byte) uint64 {
	return (eight - ones*uint64(limit) | eight) & (ones * 0x80)
}

const ones = 0x0101010101010101

// appendFields appends the parts of line between separators.
func appendFields(fields []string, line string, separator byte) []string {
	start, i := 0, 0
	for ; i+8 <= len(line); i += 8 {
		x := load(line[i:]) ^ ones*uint64(separator)
		for equal := ^(x&(ones*0x7f) + ones*0x7f | x) & (ones * 0x80); equal != 0; equal &= equal - 1 {
			at := i + bits.TrailingZeros64(equal)/8
			fields, start = append(fields, line[start:at]), at+1
		}
	}
	for ; i < len(line); i++ {
		if line[i] == separator {
			fields, start = append(fields, line[start:i]), i+1
		}
	}
	return append(fields, line[start:])
}

// appendForm appends a form that may be part of text, from a given place. If it is, one
// move of a fixed size takes half the time of a copy that must first tell its length.
func appendForm(dst []byte, form, text string, at int) []byte {
	const size = 16
	if len(form) <= size && uint(at)+size <= uint(len(text)) && at >= 0 && unsafe.StringData(text[at:]) == unsafe.StringData(form) {
		return append(dst, text[at:at+size]...)[:len(dst)+len(form)]
	}
	return append(dst, form...)
}

// appendShort appends s. The two to six bytes of most tags take three overlapping moves.
func appendShort(dst []byte, s string) []byte {
	last, n := len(s)-2, len(dst)
	if last < 0 || last > 4 || n+len(s) > cap(dst) {
		return append(dst, s...)
	}
	room := dst[n : n+len(s)]
	copy(room[:2], s[:2])
	copy(room[last/2:][:2], s[last/2:][:2])
	copy(room[last:][:2], s[last:][:2])
	return dst[:n+len(s)]
}
