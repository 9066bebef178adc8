"""Times one component in a fresh process: component_worker.py NAME DOCBIN pipe|single

It runs in the peers' environment too, so it imports nothing of ours.
"""

import json
import sys
import time
from itertools import islice

import spacy
from spacy.tokens import DocBin

name, path, mode = sys.argv[1:]
SINGLES, FEW_TOKENS = 3000, 10
nlp = spacy.blank("en")


def load():
    return DocBin().from_disk(path).get_docs(nlp.vocab)


docs = list(islice(load(), None if mode == "pipe" else 1))
started = time.perf_counter()
if name == "spacy-wordnet":
    import spacy_wordnet.wordnet_annotator  # noqa: F401

    nlp.add_pipe("spacy_wordnet")

    def senses(doc):
        return [token._.wordnet.synsets()[:1] for token in doc]
elif name == "nltk-lesk":
    from nltk.wsd import lesk

    LETTERS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

    @spacy.Language.component("lesk")
    def tag(doc):
        words = [token.text for token in doc]
        content = (token for token in doc if token.pos_ in LETTERS)
        doc.user_data["senses"] = [lesk(words, one.lemma_, LETTERS[one.pos_]) for one in content]
        return doc

    nlp.add_pipe("lesk")

    def senses(doc):
        return doc.user_data["senses"]
else:
    nlp.add_pipe("msi_disambiguator", config={"method": name})

    def senses(doc):
        return [token._.sense for token in doc]


def rate(results, fetch=len):
    begun, tokens = time.perf_counter(), 0
    for doc in results:
        fetch(doc)
        tokens += len(doc)
    return round(tokens / (time.perf_counter() - begun))


def one_at_a_time(docs):
    """No Doc is kept, so that the collector has none to visit."""
    seconds = tokens = 0
    for doc in islice(docs, SINGLES):
        begun = time.perf_counter()
        nlp(doc)
        seconds += time.perf_counter() - begun
        tokens += len(doc)
    return round(tokens / seconds)


senses(nlp(docs.pop(0)))
if mode == "pipe":
    figures = {"start-up ms": round(1000 * (time.perf_counter() - started))}
    figures["first pass"] = rate(nlp.pipe(docs))
    figures["seconds"] = sum(map(len, docs)) / figures["first pass"]
    del docs
    figures["second pass"] = rate(nlp.pipe(list(load())))
    figures["senses fetched"] = rate(nlp.pipe(list(load())), senses)
else:
    figures = {"singly, first": one_at_a_time(load()), "singly, second": one_at_a_time(load())}
    figures["singly, few tokens"] = one_at_a_time(doc for doc in load() if len(doc) <= FEW_TOKENS)
print(json.dumps(figures))
