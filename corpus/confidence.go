package corpus

import (
	"strconv"
	"strings"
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
		if misc && strings.ContainsAny(tag, "|=") { // these delimit MISC itself
			tag = strings.ReplaceAll(strings.ReplaceAll(tag, "|", ";"), "=", "~")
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

// appendConfidenceMisc writes a MISC field, with the confidence in place of any earlier one.
func appendConfidenceMisc(dst []byte, misc string, s *Sentence, i int) []byte {
	if i >= len(s.Confidence) {
		return append(dst, misc...)
	}
	for item := range strings.SplitSeq(misc, "|") {
		if item != blank && !hasAnyPrefix(item, "Confidence=", "Alternatives=", "Unknown=") {
			dst = append(append(dst, item...), '|')
		}
	}
	c := &s.Confidence[i]
	dst = appendProbability(append(dst, "Confidence="...), c.Probability)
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
