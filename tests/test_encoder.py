import sys
from dataclasses import replace

import numpy as np
import pytest

from spacy_msi.errors import MsiError
from spacy_msi.lexicon import load_lexicon

from .helpers import LENDER, RIVERSIDE, annotation, pipeline, sample_docs

SMALL = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SPACY_MSI_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_without_the_extra_the_error_gives_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(MsiError, match=r'pip install ".\[encoder\]" && spacy-msi prepare encoder'):
        pipeline("disambiguator", method="encoder")


@pytest.mark.encoder
def test_without_the_vectors_the_error_gives_the_command(cli, pair):
    message = cli.error("annotate", *pair, "-o", "out.xml", "-m", "encoder", "--model", SMALL)
    assert message.endswith(f"Run: spacy-msi prepare encoder --model {SMALL}")


@pytest.mark.encoder
@pytest.mark.nltk_data
def test_prepare_resumes_and_its_vectors_tell_senses_apart(cache, monkeypatch):
    """With a small model, on the uses and the glosses of a few words."""
    from spacy_msi.senses.encoder import parts
    from spacy_msi.senses.encoder.prepare import prepare

    lexicon = load_lexicon()
    whole = parts.Material.read()
    wanted = [
        lexicon.known(one)
        for word in "bank plant light match table letter church".split()
        for one in lexicon.synsets(word)
    ]
    kept = {name: np.isin(corpus.synsets, wanted) for name, corpus in whole.corpora.items()}
    corpora = {
        name: replace(
            corpus, targets=corpus.targets[kept[name]], synsets=corpus.synsets[kept[name]]
        )
        for name, corpus in whole.corpora.items()
    }
    material = parts.Material(whole.synsets, corpora, whole.text_names[kept["semcor"]])
    encode_glosses, calls, ids = parts.gloss_vectors, [], {lexicon.ids[at] for at in wanted}

    def some_glosses(model, synsets):
        calls.append(synsets[0].id)
        if len(calls) == 3:
            raise KeyboardInterrupt
        rows = [at for at, synset in enumerate(synsets) if synset.id in ids or at == 0]
        vectors = encode_glosses(model, [synsets[at] for at in rows])
        return vectors[np.searchsorted(rows, np.arange(len(synsets)), "right") - 1]

    monkeypatch.setattr(parts, "gloss_vectors", some_glosses)
    with pytest.raises(KeyboardInterrupt):
        prepare(SMALL, lexicon, material=material)
    prepare(SMALL, lexicon, material=material)
    assert len(calls) == len(set(calls)) + 1
    assert [path.suffix for path in cache.rglob("*") if path.is_file()] == [".npz"]

    nlp = pipeline("disambiguator", method="encoder", options={"model": SMALL})
    for text, right, wrong in (
        ("They pulled the canoe up on the bank.", RIVERSIDE, LENDER),
        ("He cashed a check at the bank.", LENDER, RIVERSIDE),
    ):
        candidates = nlp.get_pipe("msi_disambiguator").explain(nlp.make_doc(text)[-2]).candidates
        evidence = {one.synset: one.evidence["encoder"] for one in candidates}
        assert evidence[right] > evidence[wrong]
    together, alone = nlp.pipe(sample_docs(nlp, "it")[:4]), map(nlp, sample_docs(nlp, "it")[:4])
    assert [*map(annotation, together)] == [*map(annotation, alone)]
