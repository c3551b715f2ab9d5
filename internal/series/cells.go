package series

import (
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/hmm"
)

// wholeLine is the separator of a file with one column.
const wholeLine = '\n'

// split returns the trimmed cells of a line, without the empty ones at its end.
func split(line string, separator byte) (cells []string) {
	trimmed := strings.TrimSpace(line)
	switch {
	case separator == wholeLine:
		cells = []string{trimmed}
		if len(trimmed) > 1 && trimmed[0] == '"' && trimmed[len(trimmed)-1] == '"' {
			cells[0] = strings.ReplaceAll(trimmed[1:len(trimmed)-1], `""`, `"`)
		}
	case strings.Contains(line, `"`):
		if separator == ' ' {
			line = trimmed
		}
		r := csv.NewReader(strings.NewReader(line))
		r.Comma, r.LazyQuotes, r.TrimLeadingSpace = rune(separator), true, separator != '\t'
		cells, _ = r.Read() // with lazy quotes every line is valid
	case separator == ' ':
		cells = strings.Fields(line)
	default:
		cells = strings.Split(line, string(separator))
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

func isWhole(x float64) bool { return x == math.Trunc(x) && math.Abs(x) < 1<<31 }

// looksNumeric reports whether a cell is a number, or a sign of a missing or
// mistyped one. Such a cell must never pass for a heading.
func looksNumeric(cell string) bool {
	missing := []string{"nan", "na", "n/a", "#n/a", "#div/0!", "#value!", "#num!", "#ref!", "null", "none", "inf", "infinity", "?"}
	rest := strings.TrimLeft(cell, "+-−.,")
	if rest == "" {
		return cell != ""
	}
	first, _ := utf8.DecodeRuneInString(rest)
	return unicode.IsDigit(first) || slices.Contains(missing, strings.ToLower(rest))
}

// isSummary recognises the first cell of a row that a spreadsheet adds under its data.
func isSummary(cell string) bool {
	return slices.Contains([]string{"total", "totals", "grand total", "sum", "average", "mean"}, strings.ToLower(strings.TrimSuffix(cell, ":")))
}

// A notation is the way in which one file writes numbers.
type notation struct {
	decimal    byte // 0 until a number shows it
	certain    bool // the user gave the decimal mark
	semicolons bool // the file's separator, which goes with decimal commas
}

var errNotANumber = errors.New("expected a number")

// parse reads a number with either decimal mark, and perhaps the other between its thousands.
func (n *notation) parse(cell string) (float64, error) {
	text := strings.ReplaceAll(cell, "−", "-")
	decimal, grouping, at := byte('.'), byte(','), strings.LastIndexAny(text, ".,")
	if at >= 0 {
		if text[at] == ',' {
			decimal, grouping = ',', '.'
		}
		if grouped(text, decimal) { // 1,234 or 1.234, where the mark may be either
			switch {
			case strings.Count(text, string(decimal)) > 1 || n.certain && n.decimal == grouping:
				decimal, grouping = grouping, decimal
			case n.decimal == grouping || n.decimal == 0 && decimal == ',' && !n.semicolons:
				return 0, errors.New("whose mark may be for decimals or thousands; give --decimal point or --decimal comma")
			}
		}
		whole, fraction, _ := strings.Cut(text, string(decimal))
		if grouped(whole, grouping) {
			whole = strings.ReplaceAll(whole, string(grouping), "")
		}
		text = whole + "." + fraction
	}
	x, err := strconv.ParseFloat(text, 64)
	switch {
	case errors.Is(err, strconv.ErrSyntax) || math.IsNaN(x) || strings.ContainsAny(text, "xX_"):
		return 0, errNotANumber
	case math.Abs(x) > hmm.MaxMagnitude:
		return 0, fmt.Errorf("expected a number within ±%g", hmm.MaxMagnitude)
	case at >= 0 && n.decimal == grouping:
		return 0, fmt.Errorf("expected a number with the decimal mark %q", n.decimal)
	case at >= 0:
		n.decimal = decimal
	}
	return x, nil
}

// grouped reports whether text is a whole number with mark between its thousands.
func grouped(text string, mark byte) bool {
	first, rest, ok := strings.Cut(strings.TrimLeft(text, "+-"), string(mark))
	digits := func(s string) bool { return strings.Trim(s, "0123456789") == "" }
	if !ok || first == "" || len(first) > 3 || first[0] == '0' || !digits(first) {
		return false
	}
	for group := range strings.SplitSeq(rest, string(mark)) {
		if len(group) != 3 || !digits(group) {
			return false
		}
	}
	return true
}
