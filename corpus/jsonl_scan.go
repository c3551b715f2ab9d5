package corpus

import (
	"strings"
	"unsafe"

	"github.com/go-faster/jx"

	"github.com/hmmtag/hmmtag/internal/eight"
)

// A jsonScanner walks through a line of JSON. Tokens make a line 18 times the size of its
// text, so it takes their punctuation, plain strings and small numbers in place, at under
// half of a library's cost. Every other value goes to the library.
//
// After a fault it is at the end of the line, and finds nothing more.
type jsonScanner struct {
	line    string
	at      int
	failed  bool
	library jx.Decoder
}

func (j *jsonScanner) reset(line string) { j.line, j.at, j.failed = line, 0, false }

func (j *jsonScanner) fail() { j.at, j.failed = len(j.line), true }

// peek returns the next byte that is not white space, or 0.
func (j *jsonScanner) peek() byte {
	for ; j.at < len(j.line); j.at++ {
		if c := j.line[j.at]; c > ' ' || c != ' ' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

// take passes over c, if that is next.
func (j *jsonScanner) take(c byte) bool {
	if j.peek() != c {
		return false
	}
	j.at++
	return true
}

// open starts an object or array, and reports whether it has an item.
func (j *jsonScanner) open(opening, closing byte) bool {
	if !j.take(opening) {
		j.fail()
	}
	return !j.failed && !j.take(closing)
}

// more ends an item, and reports whether another follows.
func (j *jsonScanner) more(closing byte) bool {
	if j.take(',') {
		return true
	}
	if !j.take(closing) {
		j.fail()
	}
	return false
}

// member goes to the value of an object's next member, if there is one.
func (j *jsonScanner) member(first bool) (key string, ok bool) {
	if first && !j.open('{', '}') || !first && !j.more('}') {
		return "", false
	}
	quoted := j.peek() == '"'
	key = j.string()
	if !quoted || !j.take(':') {
		j.fail()
	}
	j.peek()
	return key, !j.failed
}

// A lead is what comes before the value of a member, from the brace or the comma on, if
// that is at most 16 bytes. The objects of a list tend to have the same leads.
type lead struct {
	bytes, mask [2]uint64
	size        int
}

// leadFrom returns the lead that was just passed over, or none.
func (j *jsonScanner) leadFrom(start int) (l lead) {
	if size := j.at - start; size <= 16 && start+16 <= len(j.line) {
		l = lead{[2]uint64{eight.Load(j.line[start:]), eight.Load(j.line[start+8:])}, [2]uint64{1<<(8*size) - 1, 1<<(8*max(0, size-8)) - 1}, size}
	}
	return l
}

// takeLead passes over a lead, if that is next.
func (j *jsonScanner) takeLead(l *lead) bool {
	rest := j.line[j.at:]
	if l.size == 0 || len(rest) < 16 || (eight.Load(rest)^l.bytes[0])&l.mask[0]|(eight.Load(rest[8:16])^l.bytes[1])&l.mask[1] != 0 {
		return false
	}
	j.at += l.size
	return true
}

// string returns the next value, which is a string or null.
func (j *jsonScanner) string() string {
	if j.peek() == '"' {
		rest := j.line[j.at+1:]
		for i := 0; i+8 <= len(rest); i += 8 {
			x := eight.Load(rest[i:])
			if stops := eight.Below(x^eight.Ones*'"', 1) | eight.Below(x^eight.Ones*'\\', 1) | eight.Below(x, ' '); stops != 0 {
				i += eight.First(stops)
				if rest[i] != '"' {
					break
				}
				j.at += i + 2
				return rest[:i]
			}
		}
	}
	if j.raw() == "null" || j.failed {
		return ""
	}
	value, err := j.library.Str()
	if err != nil {
		j.fail()
	}
	return value
}

// int returns the next value, which is a whole number.
func (j *jsonScanner) int() int {
	if n, ok := j.small(); ok {
		return n
	}
	j.raw()
	n, err := j.library.Int()
	if err != nil {
		j.fail()
	}
	return n
}

// value returns the next value as it is written.
func (j *jsonScanner) value() string {
	if j.peek() != '"' {
		start := j.at
		j.skip()
		return j.line[start:j.at]
	}
	start := j.at
	j.string()
	return j.line[start:j.at]
}

// elementsOf returns the values of an array as they are written, or nil if it is none.
func elementsOf(array string) (elements []string) {
	j := jsonScanner{line: array}
	for more := j.open('[', ']'); more; more = j.more(']') {
		elements = append(elements, j.value())
	}
	return elements
}

// textOf returns the text of a string, "" for null, and any other value as it is written.
func textOf(value string) string {
	switch {
	case value == "null" || value == "":
		return ""
	case value[0] != '"' || len(value) < 2:
		return value
	case !strings.Contains(value, `\`):
		return value[1 : len(value)-1]
	}
	j := jsonScanner{line: value}
	return j.string()
}

// skip passes over the next value.
func (j *jsonScanner) skip() {
	if _, ok := j.small(); !ok {
		j.raw()
	}
}

// small takes the next value if it is up to nine digits, directly before the end of its member.
func (j *jsonScanner) small() (n int, ok bool) {
	line, start := j.line, j.at
	for i := start; i < len(line); i++ {
		if digit := line[i] - '0'; digit <= 9 {
			n = 10*n + int(digit)
		} else if digits := i - start; (line[i] == ',' || line[i] == '}') && (digits == 1 || 1 < digits && digits <= 9 && line[start] != '0') {
			j.at = i
			return n, true
		} else {
			break
		}
	}
	return 0, false
}

// raw returns the next value as it is written, and leaves the library ready to decode it.
func (j *jsonScanner) raw() string {
	j.peek()
	rest := j.line[j.at:]
	bytes := unsafe.Slice(unsafe.StringData(rest), len(rest)) // the library only reads
	j.library.ResetBytes(bytes)
	value, err := j.library.Raw()
	j.at += len(value)
	if err != nil {
		j.fail()
	}
	j.library.ResetBytes(bytes[:len(value)])
	return rest[:len(value)]
}
