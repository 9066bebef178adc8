import gc
import json
import sys
from dataclasses import dataclass
from pathlib import Path

import spacy
from spacy.tokens import Doc

from spacy_msi.cli import main

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
DATA = SHARED / "data"
SAMPLE = ROOT / "assets" / "gold" / "sample.xml"
SAMPLE_TEXT = {
    lang: ROOT / "assets" / "text" / f"sample.{lang}" for lang in ("en", "it", "es", "fr")
}
RIVERSIDE, LENDER = "09213565-n", "08420278-n"


@dataclass
class Cli:
    """Runs the command in this process."""

    monkeypatch: object
    capsys: object

    def _run(self, args):
        self.monkeypatch.setattr(sys, "argv", ["spacy-msi", *map(str, args)])
        thresholds = gc.get_threshold()
        try:
            main()
        except SystemExit as stop:
            return stop.code
        finally:
            gc.set_threshold(*thresholds)
            gc.unfreeze()

    def __call__(self, *args):
        assert self._run(args) == 0
        return self.capsys.readouterr()

    def error(self, *args):
        """The message of a run that must fail and leave the folder as it was."""
        before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
        message = self._run(args)
        assert isinstance(message, str) and message.startswith("Error: ")
        assert {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()} == before
        return message


def pipeline(*names, lang="en", **config):
    """The config goes to the last component."""
    nlp = spacy.blank(lang)
    for name in names:
        nlp.add_pipe(f"msi_{name}", config=config if name == names[-1] else {})
    return nlp


def translated(nlp, text, **translations):
    doc = nlp.make_doc(text)
    doc._.translations = translations
    return doc


def tagged(nlp, text):
    """From "word/UPOS/lemma" items, of which the last parts may be left out."""
    words, pos, lemmas = zip(
        *([*item.split("/"), "", ""][:3] for item in text.split()), strict=True
    )
    return Doc(nlp.vocab, words=list(words), pos=list(pos), lemmas=list(lemmas))


def annotation(doc):
    return [
        (one.text, one._.sense, one._.sense_confidence, one._.synset_candidates, one._.aligned)
        for one in doc
    ]


def sample_lines(lang):
    return SAMPLE_TEXT[lang].read_text("utf-8").splitlines()


def sample_docs(nlp, *langs):
    rows = zip(*map(sample_lines, ("en", *langs)), strict=True)
    return [translated(nlp, text, **dict(zip(langs, rest, strict=True))) for text, *rest in rows]


def read_jsonl(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]
