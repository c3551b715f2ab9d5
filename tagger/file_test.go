package tagger

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
)

// The files in testdata were saved by released versions. Never rebuild them: add new ones.
func TestReleasedModelsKeepWorking(t *testing.T) {
	cases := map[string][2]string{
		"tag":         {"The dog doesn't want a zorb.", "The/DET dog/NOUN does/AUX n't/PART want/VERB a/DET zorb/NOUN ./PUNCT\n"},
		"spans":       {"Maria flew to New York.", "Maria/B-PER flew/O to/O New/B-LOC York/I-LOC ./O\n"},
		"segment":     {"老师喜欢学习。", "老师/_ 喜欢/_ 学习/_ 。/_\n"},
		"segment+tag": {"老师喜欢学习。", "老师/NOUN 喜欢/VERB 学习/VERB 。/PUNCT\n"},
	}
	for task, c := range cases {
		paths := must(filepath.Glob("testdata/" + task + ".v*.model.gz"))
		if len(paths) == 0 {
			t.Errorf("no saved model for %s", task)
		}
		for _, path := range paths {
			loaded := must(Load(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(path)))))))
			// With another layout of tables, the model is compiled anew from its counts.
			other := bytes.Replace(saved(loaded), []byte(`"tables":`), []byte(`"tablez":`), 1)
			modelfile.Seal(other)
			for _, tagger := range []*Tagger{loaded, must(Load(bytes.NewReader(other)))} {
				var got []byte
				for s := range tagger.TagText(c[0]) {
					got = (&corpus.Writer{Format: corpus.Slash}).Append(got, s)
				}
				if string(got) != c[1] {
					t.Errorf("%s: got %q", path, got)
				}
			}
			more := map[string]string{"tag": "train.conllu", "spans": "names.tsv"}[task]
			updated := mustTrain(t, file(cmp.Or(more, "segmented.txt")), Options{Update: loaded})
			if before, after := loaded.Info(), updated.Info(); after.Tokens <= before.Tokens || after.Scheme != before.Scheme {
				t.Errorf("%s: updating %+v gave %+v", path, before, after)
			}
		}
	}
}

func TestDamagedModelsAreRefused(t *testing.T) {
	whole := saved(english(t))
	changed := func(at int) []byte {
		data := bytes.Clone(whole)
		data[at] += 2
		return data
	}
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "not an hmmtag model"}, {[]byte("a/X b/Y\n"), "not an hmmtag model"}, {changed(8), "newer release"},
		{whole[:5], "cut short"}, {whole[:len(whole)-1], "cut short"}, {changed(len(whole) / 2), "damaged"},
	} {
		if _, err := Load(bytes.NewReader(c.data)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// FuzzLoad overwrites part of a section and mends the checksum.
func FuzzLoad(f *testing.F) {
	models := [][]byte{saved(mustTrain(f, text("", "a/X b/Y a/Y"), Options{})), saved(mustTrain(f, file("names.tsv"), Options{})), saved(chinese(f)),
		saved(mustTrain(f, text("", "word\tpos\tlemma\ttag\nAs\tN\ta\tX\nb\tV\tb\tY\n"), Options{Features: corpus.Columns{"pos"}}))}
	names := map[string]bool{}
	for _, data := range models {
		for name := range must(modelfile.Open(data)) {
			names[name] = true
		}
	}
	sections := slices.Sorted(maps.Keys(names))
	for i := range sections {
		f.Add(uint8(i), uint8(i), int32(0), []byte("\xff\xff\xff\x7f\xff\xff\xff\xff"))
		f.Add(uint8(i+1), uint8(i), int32(-8), []byte{1})
		f.Add(uint8(3), uint8(i), int32(4), []byte("\xff\xff\xff\x7f"))
	}
	f.Fuzz(func(t *testing.T, model, section uint8, at int32, patch []byte) {
		data := bytes.Clone(models[int(model)%len(models)])
		target := must(modelfile.Open(data))[sections[int(section)%len(sections)]]
		if len(target) == 0 {
			return
		}
		start := len(data) - bytes.LastIndex(data, target) // a negative offset reaches the section's own header
		copy(data[max(0, len(data)-start+max(-32, int(at)%len(target))):], patch)
		modelfile.Seal(data)
		tagger, err := Load(bytes.NewReader(data))
		if err != nil {
			return
		}
		tagger, err = tagger.With(Settings{Confidence: true, NBest: 2, KeepTags: true})
		if err != nil {
			return
		}
		for s := range tagger.TagText("a b Maria in Oslo zorb. 老师喜欢3本书a。") {
			tagger.Explain(formsOf(s))
			_ = tagger.Annotate(s)
		}
		_, _ = tagger.Word("zorbs")
		_, _ = tagger.Tags()
		if at%8 == 0 { // slow
			_, _ = Train(t.Context(), text("", "a/O b/B-PER"), Options{Update: tagger})
		}
	})
}
