package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

// summary describes a model in a few lines, for train and inspect.
func summary(t *tagger.Tagger) string {
	info := t.Info()
	var b strings.Builder
	line := func(label, format string, args ...any) {
		fmt.Fprintf(&b, "%-11s "+format+"\n", append([]any{label + ":"}, args...)...)
	}
	task := string(info.Task)
	if info.Task != tagger.Segment {
		task += fmt.Sprint(", order ", info.Order)
		if info.Plain {
			task += ", plain"
		}
	}
	line("Task", "%s", task)
	if info.Stemmed {
		line("Language", "%s, guessing with stems", info.Language)
	} else if info.Language != "" {
		line("Language", "%s", info.Language)
	}
	if info.Tokens > 0 {
		line("Corpus", "%d sentences, %d tokens", info.Sentences, info.Tokens)
	}
	line("Vocabulary", "%d words", info.Words)
	if info.ModelLabelled > 0 {
		line("Further", "%d tokens of model-labelled text", info.ModelLabelled)
	}
	if info.Unit != "" {
		line("Token", "a %s", info.Unit)
	}
	if info.Entries > 0 {
		line("Word list", "%d entries", info.Entries)
	}
	if info.Primed > 0 {
		line("Vectors", "priors for %d spellings", info.Primed)
	}
	for _, feature := range info.Features {
		line("Feature", "column %s, with %d values", feature.Name, feature.Values)
	}
	var columns []string
	for i, name := range info.Columns {
		columns = append(columns, fmt.Sprintf("%d in column %s", info.TagCounts[i], name))
	}
	if info.Induced {
		line("Tags", "%d classes found in the text", info.TagCounts[0])
	} else if len(columns) > 0 {
		line("Tags", "%s", strings.Join(columns, ", "))
	}
	if layers := slices.Concat(t.Layers()...); len(layers) > len(info.Columns) {
		line("Also gives", "%s", strings.Join(layers[len(info.Columns):], ", "))
	}
	if info.Scheme != "" {
		line("Spans", "%s scheme, %d labels repaired", info.Scheme, info.Repaired)
	}
	if info.Hidden > 0 {
		line("Gaps", "%d tokens lacked all or part of their label", info.Hidden)
	}
	if bw := info.BaumWelch; bw != nil {
		line("Baum-Welch", "%d iterations, %d tokens of unlabelled text", bw.Iterations, bw.Tokens)
		verdict := "kept"
		if bw.Rejected {
			verdict = "a significant loss, so the model keeps to the counts"
		}
		if bw.HeldOut > 0 {
			line("Check", "%.2f%% before and %.2f%% after, on %d held-out tokens: %s", 100*bw.Before, 100*bw.After, bw.HeldOut, verdict)
		} else if info.Tokens > 0 && bw.Tokens > 0 {
			line("Check", "none, for want of held-out labels; give some with --dev")
		}
	}
	return b.String()
}

// unusedColumns names the columns of a corpus's sentence, which may be nil, that a model has not learnt from.
func unusedColumns(s *corpus.Sentence, info tagger.Info) (unused []string) {
	if s == nil || info.Task != tagger.Tag {
		return nil
	}
	used := append(corpus.Columns{"head", "deps", "misc"}, s.Columns...) // CoNLL-U's that make no features
	for _, feature := range info.Features {
		used = append(used, feature.Name)
	}
	if info.Lemmas {
		used = append(used, "lemma")
	}
	for _, name := range s.LayerNames() {
		// A column may go by a name and by a number.
		sameValues := func(other string) bool { return slices.Equal(s.Layer(other), s.Layer(name)) }
		if !slices.ContainsFunc(used, sameValues) {
			unused = append(unused, name)
		}
	}
	return unused
}
