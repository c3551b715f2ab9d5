package eval_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
	"github.com/hmmtag/hmmtag/tagger/eval"
)

func ExampleEvaluate() {
	ctx := context.Background()
	training := corpus.NewSentence([]string{"dogs", "bark"}, []string{"NOUN", "VERB"})
	model, err := tagger.Train(ctx, corpus.SourceOf(training), tagger.Options{})
	if err != nil {
		log.Fatal(err)
	}
	gold := corpus.NewSentence([]string{"cats", "bark"}, []string{"NOUN", "VERB"})
	report, err := eval.Evaluate(ctx, model, corpus.SourceOf(gold), eval.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, score := range report.Scores {
		fmt.Println(score.Metric, score.Value)
	}
	// Output:
	// accuracy 1
	// known_accuracy 1
	// unknown_accuracy 1
}

func ExampleCompare() {
	words := []string{"Ada", "Lovelace", "left", "London"}
	gold := corpus.NewSentence(words, []string{"B-PER", "I-PER", "O", "B-LOC"})
	predicted := corpus.NewSentence(words, []string{"B-PER", "O", "O", "B-LOC"})
	report, err := eval.Compare(context.Background(), corpus.SourceOf(gold), corpus.SourceOf(predicted), eval.Options{})
	if err != nil {
		log.Fatal(err)
	}
	f1, _ := report.Score(eval.F1)
	fmt.Println("span F1 by", report.SpanRules, "rules:", f1.Value)
	// Output: span F1 by conlleval rules: 0.5
}
