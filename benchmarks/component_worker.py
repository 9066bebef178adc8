"""Times one component in a fresh process: component_worker.py NAME DOCBIN

It runs in the peers' environment too, so it imports nothing of ours.
"""

import json
import sys
import time

import spacy
from spacy.tokens import DocBin

name, path = sys.argv[1:]
nlp = spacy.blank("en")
docs, warm, single = (list(DocBin().from_disk(path).get_docs(nlp.vocab)) for _ in range(3))
started = time.perf_counter()
if name == "spacy-wordnet":
    import spacy_wordnet.wordnet_annotator  # noqa: F401

    nlp.add_pipe("spacy_wordnet")

    def senses(doc):
        return [token._.wordnet.synsets()[:1] for token in doc]
else:
    nlp.add_pipe("msi_disambiguator", config={"method": name})

    def senses(doc):
        return [token._.sense for token in doc]


def rate(results):
    begun = time.perf_counter()
    return round(sum(len(senses(doc)) for doc in results) / (time.perf_counter() - begun))


senses(nlp(docs[0]))
figures = {"start-up ms": round(1000 * (time.perf_counter() - started))}
figures["tokens/s, first pass"] = rate(nlp.pipe(docs[1:]))
figures["tokens/s, second pass"] = rate(nlp.pipe(warm))
figures["tokens/s, one Doc at a time"] = rate(map(nlp, single[:1000]))
print(json.dumps(figures))
