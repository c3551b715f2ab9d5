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
// segments, a tag of jieba's that it lacks stands for those of the Chinese Treebank and the
// universal ones, as far as it has them.
func Fitting(set tagset.Set, tag string, segments bool) []tagset.State {
	states := set.Fitting(tag)
	if states != nil || !segments || set.Scheme != "" {
		return states
	}
	for _, row := range jiebaTags {
		if !slices.Contains(strings.Fields(row.jieba), tag) {
			continue
		}
		treebank, universal := fittingAny(set, row.treebank), fittingAny(set, row.universal)
		if treebank == nil {
			return universal
		}
		// A model with both columns has odd pairs for a few words, such as NN with PRON.
		both := slices.DeleteFunc(universal, func(s tagset.State) bool { return !slices.Contains(treebank, s) })
		if len(both) > 0 {
			return both
		}
		return treebank
	}
	return nil
}

// fittingAny returns, in order, the shared states that have one of some tags.
func fittingAny(set tagset.Set, tags string) (states []tagset.State) {
	for _, tag := range strings.Fields(tags) {
		states = append(states, set.Fitting(tag)...)
	}
	slices.Sort(states)
	return slices.Compact(states)
}
