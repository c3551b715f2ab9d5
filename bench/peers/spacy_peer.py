"""spaCy's en_core_web_sm.

    label TOKENS OUT   labels a sentence a line: a row of UPOS, XPOS, lemma and name for each token
    speed PROSE        prints the tokens a second of tags, lemmas and names, once loaded and without the parser
"""
import sys
import time

import spacy
from spacy.tokens import Doc

TYPES = {"PERSON": "PER", "ORG": "ORG", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC"}


def names(doc):
    """Returns BIO labels by the corpora's convention: no leading "the", and no final "'s"."""
    labels = ["O"] * len(doc)
    for name in doc.ents:
        start = name.start + (name[0].lower_ == "the")
        end = name.end - (name[-1].lower_ in ("'s", "’s"))
        if name.label_ in TYPES:
            for i in range(start, end):
                labels[i] = ("B-" if i == start else "I-") + TYPES[name.label_]
    return labels


def label(tokens_path, out_path):
    nlp = spacy.load("en_core_web_sm")  # the parser helps it with universal tags
    with open(tokens_path, encoding="utf-8") as f:
        docs = [Doc(nlp.vocab, line.rstrip("\n").split(" ")) for line in f]
    with open(out_path, "w", encoding="utf-8") as out:
        for doc in nlp.pipe(docs):
            out.writelines(f"{t.pos_}\t{t.tag_}\t{t.lemma_}\t{name}\n" for t, name in zip(doc, names(doc)))


def speed(prose_path):
    nlp = spacy.load("en_core_web_sm", exclude=["parser"])
    with open(prose_path, encoding="utf-8") as f:
        paragraphs = [" ".join(p.split()) for p in f.read().split("\n\n")[::20]]
    speeds = []
    for _ in range(3):
        start = time.perf_counter()
        tokens = sum(len(doc) for doc in nlp.pipe(paragraphs))
        speeds.append(tokens / (time.perf_counter() - start))
    print(sorted(speeds)[1])


{"label": label, "speed": speed}[sys.argv[1]](*sys.argv[2:])
