package main

import "github.com/hmmtag/hmmtag/corpus"

func (b *bench) training() {
	heading("Training", "corpus", "seconds", "peak MB", "CRFsuite's seconds", "times as fast")
	command := func(args ...string) []string { return append([]string{b.hmmtag, "train", "-o", "-"}, args...) }
	ewt := b.corpus("en_ewt/train.conllu")
	plain := onOneCore(command("--column", "upos", "--language", "en", ewt)...)
	_, megabytes := b.usage(plain...)
	all := b.labelled("en_ewt/train.conllu", "upos")
	ours, peer := b.seconds(plain...), b.crfsuite(all, export(b.temp("test.tsv"), corpus.Tabular, all[:1]))
	row("EWT, 200,000 tokens|%.2f|%.0f|%.0f|%.0f", ours, megabytes, peer, peer/ours)
	for _, c := range []struct {
		name    string
		command []string
	}{
		{"EWT with `--vectors`, on two cores", command("--language", "en", "--vectors", b.corpus("vectors/en.vec.gz"), ewt)},
		{"EWT with the novels as `--unlabeled` text", onOneCore(command("--language", "en", "--unlabeled", b.corpus("raw"), ewt)...)},
		{"Brown, a million tokens and 450 tags", onOneCore(command("--language", "en", b.corpus("brown/train.txt"))...)},
		{"ten million tokens, a million different words", onOneCore(command(b.hugeCorpus())...)},
	} {
		seconds, megabytes := b.usage(c.command...)
		row("%s|%.1f|%.0f||", c.name, seconds, megabytes)
	}
}
