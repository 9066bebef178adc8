"""What released versions stored. The files' names give their format versions; never change one."""

import gzip
from pathlib import Path

import numpy as np
import pytest

from spacy_msi.arrays import save_arrays
from spacy_msi.formats import read_corpus, write_corpus
from spacy_msi.senses.encoder.head import in_sense_space, load_head

from .helpers import pipeline, translated
from .test_formats import RICH, canonical

FOLDER = Path(__file__).parent / "released"


def stored_doc(name="annotated-1.spacy"):
    (parallel,) = read_corpus(FOLDER / name)
    return parallel.pack()


@pytest.mark.parametrize("name", ["annotated-1.spacy", "annotated-1.jsonl"])
def test_annotated_text_opens_whole(name):
    organ = stored_doc(name)[3]
    assert (organ.text, organ._.sense[-2:]) == ("organ", "-n")
    assert 0 < organ._.sense_confidence < 1
    assert [link.text for link in organ._.aligned] == ["organo"]
    assert organ.doc._.translations["it"][2]._.sense == organ._.sense


def test_ntumc_in_a_docbin_comes_back_whole(tmp_path):
    (tmp_path / "in.xml").write_text(RICH, "utf-8")
    write_corpus(read_corpus(FOLDER / "ntumc-1.spacy"), tmp_path / "out.xml")
    assert canonical(tmp_path / "out.xml") == canonical(tmp_path / "in.xml")


def test_a_trained_component_gives_what_it_gave(nlp):
    stored, trained = stored_doc(), pipeline("disambiguator")
    trained.pipeline[0][1].from_bytes(
        gzip.decompress((FOLDER / "disambiguator-1.msgpack.gz").read_bytes())
    )
    trained.from_bytes(trained.to_bytes())
    then, now, untrained = (
        [token._.sense_confidence for token in doc]
        for doc in (
            stored,
            *(
                one(translated(one, stored.text, it=stored._.translations["it"].text))
                for one in (trained, nlp)
            ),
        )
    )
    assert now == pytest.approx(then, abs=0.01)
    assert untrained != pytest.approx(then, abs=0.05)


def test_sense_vectors_without_a_hidden_layer_give_what_they_gave(tmp_path):
    save_arrays(tmp_path / "senses.npz", {"word_map": np.eye(3, 2), "word_bias": np.ones(2)}, 1)
    found = in_sense_space(np.array([[2.0, 3.0, 4.0]]), load_head(tmp_path / "senses.npz"))
    assert found.tolist() == [[3, 4]]
