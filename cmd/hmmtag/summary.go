package main

import (
	"fmt"
	"strings"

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
		if task += fmt.Sprint(", order ", info.Order); info.Plain {
			task += ", plain"
		}
	}
	line("Task", "%s", task)
	if info.Stemmed {
		line("Language", "%s, with stems", info.Language)
	} else if info.Language != "" {
		line("Language", "%s, without stems", info.Language)
	}
	if info.Tokens > 0 {
		line("Corpus", "%d sentences, %d tokens", info.Sentences, info.Tokens)
	}
	if line("Vocabulary", "%d words", info.Words); info.Entries > 0 {
		line("Word list", "%d entries", info.Entries)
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
