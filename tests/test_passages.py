import random
import re
from pathlib import Path

import pytest

from spacy_msi.formats import read_corpus, write_corpus
from spacy_msi.pipeline import passages as module
from spacy_msi.pipeline.passages import passages

from .helpers import sample_lines

COUNT = 900


@pytest.fixture(autouse=True)
def short_passages(monkeypatch):
    monkeypatch.setattr(module, "PASSAGE", 0)
    monkeypatch.setattr(module, "_SHORTEST", 8000)


def book(lang):
    """Sentences that carry their numbers."""
    lines = random.Random(0).choices(sample_lines(lang), k=COUNT)
    return [f"{line[:-1]} {1000 + at}." for at, line in enumerate(lines)]


def numbers(paragraphs):
    return set(re.findall(r"\d{4}", " ".join(paragraphs)))


EDITS = {
    "the same": (list, list),
    "a chapter not translated": (list, lambda lines: lines[:200] + lines[560:]),
    "a chapter added": (lambda lines: lines[:150] + lines[400:], list),
    "a translation that starts late": (list, lambda lines: lines[400:]),
    "a translation that ends early": (list, lambda lines: lines[:300]),
    "no translation": (list, lambda lines: []),
    "long paragraphs": (list, lambda lines: [" ".join(lines[at : at + 300]) for at in range(0, COUNT, 300)]),
}  # fmt: skip


@pytest.mark.parametrize(("first", "other"), EDITS.values(), ids=EDITS)
def test_sentences_stay_with_their_translations(first, other):
    texts = {"en": first(book("en")), "es": other(book("es"))}
    found = list(passages(texts))
    assert len(found) > 2
    for lang, paragraphs in texts.items():
        assert (
            " ".join(line for one in found for line in one[lang]).split()
            == " ".join(paragraphs).split()
        )
    shared = numbers(texts["en"]) & numbers(texts["es"])
    assert sum(len(numbers(one["en"]) & numbers(one["es"])) for one in found) >= 0.99 * len(shared)


def test_only_the_next_passage_is_read():
    lines = {lang: iter(book(lang)) for lang in ("en", "it", "fr")}
    first = next(passages(lines))
    assert numbers(first["en"]) == numbers(first["it"]) == numbers(first["fr"])
    assert all(len([*rest]) > COUNT / 2 for rest in lines.values())


def test_long_conllu_documents_are_cut_and_written_whole(cli):
    for lang, lines in {"en": book("en")[:300], "it": book("it")[40:300]}.items():
        Path(f"a.{lang}").write_text("\n".join(lines), "utf-8")
        write_corpus(read_corpus(f"a.{lang}"), f"a.{lang}.conllu")
    found = read_corpus("a.en.conllu", "a.it.conllu", documents=True)
    english, italian = ([numbers([one.docs[lang].text]) for one in found] for lang in ("en", "it"))
    assert len(found) > 1 and all(map(set.issuperset, english, italian))
    write_corpus(found, "b.conllu")
    assert Path("b.it.conllu").read_bytes() == Path("a.it.conllu").read_bytes()
