"""CRFsuite on files of word<TAB>tag rows, with an empty line after each sentence.

    accuracy TRAIN TEST OUT   trains by L-BFGS, tags TEST, and prints the CPU seconds of training
    yardstick TRAIN TOKENS    prints the tokens a second of the C tagger alone
"""
import itertools
import os
import sys
import tempfile
import time

import pycrfsuite


def read(path):
    with open(path, encoding="utf-8") as f:
        blocks = f.read().strip("\n").split("\n\n")
    return [list(zip(*(row.split("\t") for row in block.split("\n")))) for block in blocks]


def shape(word):
    classes = ("X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c for c in word)
    return "".join(c for c, _ in itertools.groupby(classes))


def features(words, shapes):
    lower = ["<s>"] * 2 + [w.lower() for w in words] + ["</s>"] * 2
    items = []
    for i, word in enumerate(words):
        near = lower[i : i + 5]
        item = ["w=" + word, f"before={near[1]} {near[2]}", f"after={near[2]} {near[3]}"]
        item += [f"{offset}={w}" for offset, w in enumerate(near, -2)]
        item += [f"p{n}={near[2][:n]}" for n in range(1, 5)] + [f"s{n}={near[2][-n:]}" for n in range(1, 5)]
        item += [f"capital={word[0].isupper()}", f"digit={any(c.isdigit() for c in word)}"]
        items.append(item + ["shape=" + shape(word)] * shapes)
    return pycrfsuite.ItemSequence(items)


def train(path, algorithm, parameters, shapes):
    trainer = pycrfsuite.Trainer(algorithm, parameters, verbose=False)
    for words, tags in read(path):
        trainer.append(features(words, shapes), tags)
    model = os.path.join(tempfile.mkdtemp(dir=os.path.dirname(path)), "crf")
    start = time.process_time()
    trainer.train(model)
    seconds = time.process_time() - start
    tagger = pycrfsuite.Tagger()
    tagger.open(model)
    return tagger, seconds


def accuracy(train_path, test_path, out_path):
    tagger, seconds = train(train_path, "lbfgs", {"c1": 0.1, "c2": 0.01, "max_iterations": 100}, True)
    with open(out_path, "w", encoding="utf-8") as out:
        for words, _ in read(test_path):
            out.writelines(f"{w}\t{t}\n" for w, t in zip(words, tagger.tag(features(words, True))))
            out.write("\n")
    print(seconds)


def yardstick(train_path, tokens_path):
    tagger, _ = train(train_path, "ap", {"max_iterations": 5}, False)
    with open(tokens_path, encoding="utf-8") as f:
        sentences = [features(line.split(), False) for line in itertools.islice(f, 0, None, 5)]
    tokens, speeds = sum(map(len, sentences)), []
    for _ in range(5):
        start = time.perf_counter()
        tagged = sum(len(tagger.tag(s)) for s in sentences)
        speeds.append(tagged / (time.perf_counter() - start))
        assert tagged == tokens
    print(sorted(speeds)[2])


{"accuracy": accuracy, "yardstick": yardstick}[sys.argv[1]](*sys.argv[2:])
