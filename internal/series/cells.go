package series

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/records"
)

// A row is a record whose cells are trimmed.
type row struct {
	records.Row
	line    int
	width   int // without the empty cells at its end
	comment bool
}

// cut reads the first row of text, and returns the rest.
func (r *row) cut(text string, line int, d records.Delimiter) (rest string) {
	rest, _ = r.Cut(text, d) // a stray quote is a character
	r.line, r.width = line, len(records.Trim(r.Cells))
	return rest
}

func (r row) cell(column int) string { return records.Cell(r.Cells, column) }

func pick(cells []string, columns []int) (picked []string) {
	for _, column := range columns {
		picked = append(picked, records.Cell(cells, column))
	}
	return picked
}

// isNumeric reports whether cells have a number, or nothing but missing ones.
func isNumeric(cells []string) bool {
	return slices.ContainsFunc(cells, looksNumeric) || strings.Join(cells, "") == ""
}

// find returns the column with a heading, or -1. Letter case matters only between rivals.
func (r row) find(heading string) int {
	if i := slices.Index(r.Cells, heading); i >= 0 {
		return i
	}
	return slices.IndexFunc(r.Cells, func(cell string) bool { return strings.EqualFold(norm.NFC.String(cell), norm.NFC.String(heading)) })
}

// isComment recognises a comment such as numpy writes. A spreadsheet's #N/A is none.
func isComment(line string) bool { return line == "#" || strings.HasPrefix(line, "# ") }

// isMissing does not take Na, which is the heading for sodium.
func isMissing(cell string) bool {
	return slices.Contains([]string{"", "NA", "NaN", "?", "na", "nan", "NAN", "N/A", "n/a", "#N/A", "<NA>"}, cell)
}

// looksNumeric reports whether a cell is a number, or a sign of a missing, censored
// or mistyped one. Such a cell must never pass for a heading.
func looksNumeric(cell string) bool {
	faults := []string{"", "nan", "#div/0!", "#value!", "#num!", "#ref!", "null", "none", "inf", "infinity"}
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(cell, "+-−.,<>=≤≥~≈ "))
	return unicode.IsDigit(first) ||
		cell != "" && (isMissing(cell) || slices.Contains(faults, strings.ToLower(strings.TrimLeft(cell, "+-−.,"))))
}

// looksLikeTime matches the start of 2024-03-01, 1.3.24, 8:00, 2024-03, 2024Q1, 2024年, 1 Mar 24 and the like.
var looksLikeTime = regexp.MustCompile(`(?i)^(\d{1,4}[-/.]\d\d?[-/.]\d|\d\d?:\d\d|\d{4}([-/]\d|-?[QW]\d|年)|` +
	`(\d\d?[- ])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[- ]\d)`)

// NamesTime reports whether a heading is that of a column of times.
func NamesTime(heading string) bool {
	return slices.Contains([]string{"time", "timestamp", "date", "year", "month", "week", "day", "hour"}, strings.ToLower(heading))
}

// isSummary recognises the first cell of a row that a spreadsheet adds under its data.
func isSummary(cell string) bool {
	return slices.Contains([]string{"total", "totals", "grand total", "sum", "average", "mean"}, strings.ToLower(strings.TrimSuffix(cell, ":")))
}

// A notation is the way in which one file writes numbers.
type notation struct {
	decimal    byte // 0 until a number shows it
	certain    bool // the user gave the decimal mark
	semicolons bool // the file's delimiter, which goes with decimal commas
}

// parse reads a number with either decimal mark, and perhaps the other between its thousands. A missing value is NaN.
func (n *notation) parse(cell string) (float64, error) {
	if isMissing(cell) {
		return math.NaN(), nil
	}
	text := strings.ReplaceAll(cell, "−", "-")
	decimal, grouping := byte('.'), byte(',')
	at := strings.LastIndexAny(text, ".,")
	if at >= 0 {
		if text[at] == ',' {
			decimal, grouping = ',', '.'
		}
		if grouped(text, decimal) { // 1,234 or 1.234, where the mark may be either
			switch {
			case strings.Count(text, string(decimal)) > 1 || n.certain && n.decimal == grouping:
				decimal, grouping = grouping, decimal
			case n.decimal == grouping || n.decimal == 0 && decimal == ',' && !n.semicolons:
				return 0, ErrDecimalMark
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
		return 0, errNotNumber
	case math.Abs(x) > hmm.MaxMagnitude:
		return 0, fmt.Errorf("expected a number within ±%g", hmm.MaxMagnitude)
	case at >= 0 && n.decimal == grouping:
		return 0, fmt.Errorf("expected a number with the decimal mark %q", n.decimal)
	case at >= 0:
		n.decimal = decimal
	}
	return x, nil
}

var thousands = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}((,\d{3})+|(\.\d{3})+)$`)

// grouped reports whether text is a whole number with mark between its thousands.
func grouped(text string, mark byte) bool {
	return len(text) > 4 && text[len(text)-4] == mark && thousands.MatchString(text)
}

// hasDecimalCommas reports whether a line could be numbers like 21,5 between spaces.
func hasDecimalCommas(line string) bool {
	return !slices.ContainsFunc(strings.Fields(line), func(cell string) bool {
		_, err := (&notation{decimal: ','}).parse(cell)
		return err != nil || cell[0] == ',' || cell[len(cell)-1] == ','
	})
}
