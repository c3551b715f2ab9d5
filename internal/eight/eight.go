// Package eight loads and tests text eight bytes at a time. Words and cells are short,
// and of every length, so a loop over their bytes ends in a mispredicted branch each time.
//
// The first byte of the text is the lowest of a uint64. A test returns marks: the
// top bit of each byte for which it holds.
package eight

import (
	"encoding/binary"
	"math/bits"
)

const (
	Ones = 0x0101010101010101 // times a byte, that byte in all eight places
	Tops = Ones * 0x80        // a mark in all eight places
)

// Load returns the first eight bytes of s, which has at least so many.
func Load[S string | []byte](s S) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// Load4 returns the first four bytes of s, which has at least so many.
func Load4(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

// Head returns the first eight bytes of s, with zeros for any that it lacks. It is
// inlined, and suits text that is seldom shorter; [Padded] suits single words.
func Head(s string) uint64 {
	if len(s) >= 8 {
		return binary.LittleEndian.Uint64([]byte(s[:8]))
	}
	var padded [8]byte
	copy(padded[:], s)
	return binary.LittleEndian.Uint64(padded[:])
}

// Padded does as [Head] for an s that is not empty, in overlapping loads and without a copy.
func Padded(s string) uint64 {
	switch n := uint(len(s)); {
	case n >= 8:
		return Load(s)
	case n >= 4:
		return Load4(s) | Load4(s[n-4:])<<(8*(n-4)%64)
	default:
		return uint64(s[0]) | uint64(s[n/2])<<(8*(n/2)%64) | uint64(s[n-1])<<(8*(n-1)%64)
	}
}

// Equal marks every byte that is c.
func Equal(x uint64, c byte) uint64 {
	x ^= Ones * uint64(c)
	return ^(x&^Tops + Ones*0x7f | x) & Tops
}

// Below marks the first byte that is less than limit, which is ASCII, and perhaps later ones.
func Below(x uint64, limit byte) uint64 { return (x - Ones*uint64(limit)) &^ x & Tops }

// BelowOrWide does as [Below], and also marks the bytes that are not ASCII.
func BelowOrWide(x uint64, limit byte) uint64 { return (x - Ones*uint64(limit) | x) & Tops }

// First returns the place of the first mark, or 8 if there is none.
func First(marks uint64) int { return bits.TrailingZeros64(marks) / 8 }

// SkipASCII returns the next place in s from i on whose byte is less than lowest or
// is not ASCII, or else len(s).
func SkipASCII(s string, i int, lowest byte) int {
	for ; i < len(s); i += 8 {
		if stops := BelowOrWide(Padded(s[i:]), lowest); stops != 0 {
			return i + First(stops)
		}
	}
	return len(s)
}

// AppendSplit appends the parts of line between separators, which are not NUL.
func AppendSplit(parts []string, line string, separator byte) []string {
	start := 0
	for i := 0; i < len(line); i += 8 {
		for marks := Equal(Padded(line[i:]), separator); marks != 0; marks &= marks - 1 {
			at := i + First(marks)
			parts = append(parts, line[start:at])
			start = at + 1
		}
	}
	return append(parts, line[start:])
}
