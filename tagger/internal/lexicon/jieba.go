package lexicon

import (
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/tagger/internal/tagset"
)

// jiebaTags gives for jieba's tags those of the Chinese Treebank, and the universal ones.
var jiebaTags = [...]struct{ jieba, treebank, universal string }{
	{"n ng an", "NN", "NOUN"},
	{"nr nrt nrfg ns nt nz", "NR", "PROPN"},
	{"s", "NN LC", "NOUN"},
	{"f", "LC NN", "ADP NOUN"},
	{"t tg", "NT", "NOUN"},
	{"j", "NN NR", "NOUN PROPN"},
	{"v vg vi vq", "VV VC VE", "VERB AUX"},
	{"vn", "NN VV", "NOUN VERB"},
	{"a ag z", "VA JJ", "ADJ"},
	{"b h", "JJ", "ADJ"},
	{"d df dg ad vd", "AD", "ADV"},
	{"i", "VV VA", "VERB ADJ"},
	{"l", "VV VA NN AD", "VERB ADJ NOUN ADV"},
	{"g zg", "NN NR VV VA JJ AD", "NOUN PROPN VERB ADJ ADV"},
	{"m mg mq", "CD OD", "NUM"},
	{"q", "M", "NOUN"},
	{"r rg rr rz", "PN DT", "PRON DET"},
	{"p", "P BA LB SB", "ADP"},
	{"c", "CC CS AD", "CCONJ SCONJ"},
	{"u ud ug uj ul uv uz", "DEC DEG DER DEV AS SP ETC MSP", "PART AUX"},
	{"k", "NN", "PART NOUN"},
	{"y", "SP", "PART"},
	{"e o", "IJ ON", "INTJ"},
	{"w", "PU", "PUNCT"},
	{"x eng", "FW NN NR", "X"},
}

// Fitting returns, in order, the shared states that a word list's tag allows. For a model that
// segments, a tag of jieba's that it lacks stands for those of the Chinese Treebank, or failing
// them for universal ones.
func Fitting(set tagset.Set, tag string, segments bool) []tagset.State {
	states := set.Fitting(tag)
	if states != nil || !segments || set.Scheme != "" {
		return states
	}
	for _, row := range jiebaTags {
		if !slices.Contains(strings.Fields(row.jieba), tag) {
			continue
		}
		for _, tags := range []string{row.treebank, row.universal} {
			for _, own := range strings.Fields(tags) {
				states = append(states, set.Fitting(own)...)
			}
			if states != nil {
				slices.Sort(states)
				return slices.Compact(states)
			}
		}
	}
	return nil
}
