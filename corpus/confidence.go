package corpus

import (
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/internal/textio"
)

// appendProbability writes four decimal places, several times faster than strconv.
func appendProbability(dst []byte, p float64) []byte {
	n := uint(min(max(p, 0), 1)*10000 + 0.5)
	return append(dst, '0'+byte(n/10000), '.', '0'+byte(n/1000%10), '0'+byte(n/100%10), '0'+byte(n/10%10), '0'+byte(n%10))
}

// appendPathProbability keeps four digits however small the probability is.
func appendPathProbability(dst []byte, p Path) []byte {
	return strconv.AppendFloat(dst, p.Probability, 'g', 4, 64)
}

// appendAlternatives writes VERB:0.0120,ADJ:0.0010.
func appendAlternatives(dst []byte, alternatives []Alternative, misc bool) []byte {
	for i, a := range alternatives {
		if i > 0 {
			dst = append(dst, ',')
		}
		tag := OneTag(a.Tag)
		if misc {
			tag = escapeMisc(tag)
		}
		dst = appendProbability(append(appendWord(dst, tag, noBreakSpace), ':'), a.Probability)
	}
	return dst
}

// appendConfidenceCells adds three columns: probability, runners-up, and known or unknown.
func appendConfidenceCells(dst []byte, s *Sentence, i int, separator byte) []byte {
	if i >= len(s.Confidence) {
		return dst
	}
	c := &s.Confidence[i]
	dst = append(appendProbability(append(dst, separator), c.Probability), separator)
	dst = appendAlternatives(dst, c.Alternatives, false)
	if len(c.Alternatives) == 0 {
		dst = append(dst, blank...)
	}
	dst = append(dst, separator)
	if c.Unknown {
		return append(dst, "unknown"...)
	}
	return append(dst, "known"...)
}

// The names under which confidences are written, in columns and in MISC.
var (
	confidenceHeadings = []string{"confidence", "alternatives", "known"}
	confidenceKeys     = []string{"Confidence", "Alternatives", "Unknown"}
)

// isProbability reports whether appendProbability might have written a value.
func isProbability(value string) bool {
	return len(value) == len("0.9999") && (value[:2] == "0." || value[:2] == "1.") && isNumber(value[2:])
}

// withoutConfidence drops the three cells that an earlier run added to a row, even if a
// spreadsheet has written the number in its own way since.
func withoutConfidence(cells []string) []string {
	n := len(cells) - len(confidenceHeadings)
	if n < 2 {
		return cells
	}
	if known := strings.Trim(cells[n+2], " "); known != "known" && known != "unknown" {
		return cells
	}
	_, err := strconv.ParseFloat(strings.Replace(cells[n], ",", ".", 1), 64)
	if err == nil && (cells[n+1] == blank || strings.Contains(cells[n+1], ":")) || cells[n] == confidenceHeadings[0] {
		return cells[:n]
	}
	return cells
}

// skipRank passes over the two comments that an earlier run put above one of a sentence's
// best taggings. It reports whether that is a runner-up, which only repeats the words.
func (p *parser) skipRank() (lower bool) {
	if !strings.HasPrefix(strings.TrimPrefix(p.rest, "\uFEFF"), rankComment) {
		return false
	}
	line, rest := textio.CutLine(p.rest)
	rank := number(trimRow(line[len(rankComment):]))
	if rank < 1 || !strings.HasPrefix(rest, probabilityComment) {
		return false
	}
	p.nextLine()
	p.nextLine()
	p.sentence.Line = p.line + 1
	return rank > 1
}

const rankComment, probabilityComment = "# rank = ", "# probability = "

// appendConfidenceMisc appends items of MISC, each after a bar.
func appendConfidenceMisc(dst []byte, c *Confidence) []byte {
	dst = appendProbability(append(dst, "|Confidence="...), c.Probability)
	if len(c.Alternatives) > 0 {
		dst = appendAlternatives(append(dst, "|Alternatives="...), c.Alternatives, true)
	}
	if c.Unknown {
		dst = append(dst, "|Unknown=Yes"...)
	}
	return dst
}

func appendConfidenceJSON(dst []byte, c Confidence) []byte {
	dst = appendProbability(append(dst, `,"confidence":`...), c.Probability)
	dst = strconv.AppendBool(append(dst, `,"unknown":`...), c.Unknown)
	return appendJSONList(append(dst, `,"alternatives":`...), len(c.Alternatives), func(dst []byte, i int) []byte {
		dst = appendJSONString(append(dst, `{"tag":`...), OneTag(c.Alternatives[i].Tag))
		return append(appendProbability(append(dst, `,"probability":`...), c.Alternatives[i].Probability), '}')
	})
}
