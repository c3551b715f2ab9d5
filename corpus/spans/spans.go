// Package spans converts between labels such as B-PER and the spans of tokens
// that they mark, in the BIO, IOB1, BIOES, BMES and BILOU schemes.
package spans

// Outside labels a token that is in no span.
const Outside = "O"

// A Scheme is a way to write spans as labels.
type Scheme string

const (
	BIO   Scheme = "BIO"   // B begins every span, I continues it
	IOB1  Scheme = "IOB1"  // I throughout; B only between two spans of one type
	BIOES Scheme = "BIOES" // as BIO, with E for the end and S for a single token
	BMES  Scheme = "BMES"  // as BIOES, with M (middle) for I
	BILOU Scheme = "BILOU" // as BIOES, with L (last) for E and U (unit) for S
)

// Schemes lists every scheme, the commonest first.
var Schemes = [...]Scheme{BIO, IOB1, BIOES, BMES, BILOU}

// A Span covers the tokens from Start up to, but not including, End.
type Span struct {
	Type       string
	Start, End int
}

// Split returns a label's role ('B', 'I', 'E', 'S' or 'O') and type, so M, L and U
// are given as I, E and S. The role is 0 if the label is not a span label: a bare B
// is a part of speech.
func Split(label string) (role byte, typ string) {
	if label == Outside {
		return 'O', ""
	}
	if len(label) > 2 && label[1] == '-' && roles[label[0]] != 0 {
		return roles[label[0]], label[2:]
	}
	return 0, ""
}

var roles = [256]byte{'B': 'B', 'I': 'I', 'M': 'I', 'E': 'E', 'L': 'E', 'S': 'S', 'U': 'S'}

// Append adds the spans of labels to dst by the lenient rules of conlleval, which
// read any scheme: a label that cannot continue a span begins one.
func Append(dst []Span, labels []string) []Span {
	open := false
	for i, label := range labels {
		role, typ := Split(label)
		switch {
		case typ == "":
		case open && (role == 'I' || role == 'E') && dst[len(dst)-1].Type == typ:
			dst[len(dst)-1].End++
		default:
			dst = append(dst, Span{typ, i, i + 1})
		}
		open = role == 'B' || role == 'I'
	}
	return dst
}

// AppendLabels adds to dst the n labels that write the spans, which are in order.
func (s Scheme) AppendLabels(dst []string, spans []Span, n int) []string {
	base := len(dst)
	for range n {
		dst = append(dst, Outside)
	}
	for k, span := range spans {
		touches := k > 0 && spans[k-1].End == span.Start && spans[k-1].Type == span.Type
		for i := span.Start; i < span.End; i++ {
			dst[base+i] = s.Prefix(i == span.Start, i == span.End-1, touches) + span.Type
		}
	}
	return dst
}

// Prefix returns how the label of a token in a span starts, such as "B-", given
// whether the token is the span's first and its last, and whether the span
// touches an earlier one of its type.
func (s Scheme) Prefix(first, last, touches bool) string {
	switch {
	case s == BILOU && first && last:
		return "U-"
	case s == BILOU && last:
		return "L-"
	case s.MarksEnds() && first && last:
		return "S-"
	case s.MarksEnds() && last:
		return "E-"
	case first && (s != IOB1 || touches):
		return "B-"
	case s == BMES:
		return "M-"
	}
	return "I-"
}

// MarksEnds reports whether the last token of a span has a label of its own.
func (s Scheme) MarksEnds() bool { return s == BIOES || s == BMES || s == BILOU }
