"""The format of Raganato, Camacho-Collados and Navigli (2017): NAME.data.xml and its key file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import CorpusError
from ..lexicon.sense_ids import looks_like_id, sense_name, synset_id
from ..pipeline.parallel import Parallel, source_of
from ..pipeline.tagsets import UPOS
from ..reading import iter_lines, unzipped
from ..registry import writers
from ..safe_xml import Element, iter_elements
from .contents import holding
from .files import RAGANATO, Options, Source, extension, language_of
from .output import Output
from .parts import Part
from .sentences import (
    Origin,
    Sentence,
    Target,
    Word,
    answer,
    text_parts,
    tokens_sentence,
    word_form,
)
from .view import OVERLAPPED, Concept, View, sentence_groups, upos_of, views_of
from .writing import DOCUMENT_NUMBER, GROUP_NUMBER, Notes, Writer, encode, fill
from .xml_text import DECLARATION, escape, note_forbidden

GOLD_KEY, OWN_KEY = "gold.key.txt", "msi.key.txt"
_TAGGER = "spacy-msi"  # marks an instance whose line in the gold key is our answer
_PREFIX = GROUP_NUMBER  # the blank before each id, for a text whose own id is taken
# The format has the older universal tagset.
_TO_UPOS = {tag: tag for tag in UPOS} | {".": "PUNCT", "CONJ": "CCONJ", "PRT": "PART"}
_FROM_UPOS = {"PUNCT": ".", "CCONJ": "CONJ", "SCONJ": "ADP", "PART": "PRT", "PROPN": "NOUN"}
_FROM_UPOS |= {"AUX": "VERB", "INTJ": "X", "SYM": "X", "": "X"}


def key_file(data: Path, ending: str) -> Path | None:
    stem = unzipped(data).name[: -len(extension(data))]
    spellings = ending, ending.replace(".txt", ".TXT"), ending.upper()
    names = (stem + one + gz for gz in ("", ".gz", ".GZ") for one in spellings)
    return next(filter(Path.is_file, map(data.with_name, names)), None)


class _Keys:
    """A key file, of which only the lines that are read too early are remembered."""

    def __init__(self, data: Path, ending: str) -> None:
        self.path = key_file(data, ending)
        self._early: dict[str, list[str]] = {}
        self._rows = filter(None, map(str.split, iter_lines(self.path) if self.path else ()))
        self._next = next(self._rows, None)

    def pop(self, instance: str) -> list[str]:
        # An instance may have a line for each of its senses.
        while self._next and (instance not in self._early or self._next[0] == instance):
            self._early.setdefault(self._next[0], []).extend(self._next[1:])
            self._next = next(self._rows, None)
        return self._early.pop(instance, [])

    def unused(self) -> list[str]:
        self.pop("")
        return list(self._early)


def read_raganato(source: Source, options: Options) -> Iterator[Part]:
    gold, own = _Keys(source.path, GOLD_KEY), _Keys(source.path, OWN_KEY)
    if not gold.path:
        options.notes.append(f"{source.path} has no {GOLD_KEY} beside it, so no gold senses.")
    for text, elements in groupby(iter_elements(source.path, "sentence"), Element.getparent):
        assert text is not None
        lang = language_of(source, text.getroottree().getroot().get("lang"))
        sentences = (_sentence(one, source, gold, own, options) for one in elements)
        yield from text_parts(sentences, lang, Origin(text.get("id") or source.name, "raganato"))
    if unused := gold.unused():
        options.notes.append(
            f"{len(unused):,} lines of {gold.path} are for no instance, such as {unused[0]!r}."
        )


def _sentence(
    element: Element, source: Source, gold: _Keys, own: _Keys, options: Options
) -> Sentence:
    words: list[Word] = []
    targets: list[Target] = []
    instances = []
    for at, word in enumerate(element.iterchildren("wf", "instance")):
        lemma, pos = word.get("lemma", ""), word.get("pos", "")
        upos = _TO_UPOS.get(pos.upper(), "")
        words.append((word_form((word.text or "").strip()), lemma, upos, "" if upos else pos))
        if word.tag == "instance":
            instances.append((at, name := word.get("id", "")))
            right, chosen = gold.pop(name), own.pop(name)
            if right == chosen and word.get("tagger") == _TAGGER:
                right = []
            found = answer(chosen[0], 0.0, True) if chosen else None
            targets.append(([at], lemma, options.gold(right), found))
    if not words and (element.find("*") is not None or (element.text or "").strip()):
        raise CorpusError(
            f"{source.path}, line {element.sourceline}: this <sentence> has no <wf> or <instance>, "
            "so the file is not in Raganato's format. Convert it to that or to CoNLL-U."
        )
    return tokens_sentence(words, targets, id=element.get("id", ""), kept=instances)


class _Rendered(NamedTuple):
    name: str  # the id that the text had, if any
    goes_on: bool  # whether the Doc before it has the text's earlier sentences
    sentences: bytes
    keys: bytes
    own_keys: bytes


def _render(parallel: Parallel, notes: Notes) -> dict[str, _Rendered]:
    views = views_of(parallel)
    groups = sentence_groups(parallel, views)
    goes_on = any(view.kept("before") for view in views.values())
    return {lang: _Text(view, lang, notes).render(groups, goes_on) for lang, view in views.items()}


class _Text:
    def __init__(self, view: View, lang: str, notes: Notes) -> None:
        self.view, self.lang = view, lang
        self.style = source_of(view.doc).get("sense_ids") or "key"
        self.keys: list[str] = []
        self.own_keys: list[str] = []
        self.instances: dict[int, Concept] = {}  # by first token
        taken: set[int] = set()
        for concept in sorted(view.concepts, key=lambda one: (not one.gold, -len(one.tokens))):
            if concept.gold and not any(map(looks_like_id, concept.gold)):
                notes["{} targets are plain words there, since their tag is no sense."] += 1
            elif taken.isdisjoint(concept.tokens):
                taken.update(concept.tokens)
                self.instances[concept.tokens[0]] = concept
            else:
                notes[OVERLAPPED] += 1
        note_forbidden(view.texts, notes)

    def render(self, groups: list[dict[str, list[int]]], goes_on: bool) -> _Rendered:
        view, lines = self.view, []
        kept = view.kept("raganato")
        old_ids = view.kept("ids") if kept else None
        # Sentences that translate each other have the same id.
        ids = old_ids or {
            at: f"d{DOCUMENT_NUMBER}.s{number:03}{f'-{part}' * (part > 1)}"
            for number, group in enumerate(groups)
            for part, at in enumerate(group[self.lang], 1)
        }
        for at, words in enumerate(view.sentence_words):
            names = {words[number]: one for number, one in kept[at]} if kept else {}
            lines += [f'<sentence id="{_PREFIX}{escape(ids[at])}">\n']
            lines += [*self._words(words, ids[at], names), "</sentence>\n"]
        texts = (encode("".join(one)) for one in (lines, self.keys, self.own_keys))
        name = source_of(view.doc)["name"] if old_ids else ""
        return _Rendered(name, goes_on, *texts)

    def _words(self, words: list[int], sentence: str, names: dict[int, str]) -> Iterator[str]:
        view, forms, end, count = self.view, self.view.columns.words, 0, 0
        for at in words:
            if at < end or forms[at].isspace():
                continue
            text, lemma, upos = forms[at], view.lemmas[at], view.upos[at]
            tag, head, mark = "wf", "wf", ""
            if concept := self.instances.get(at):
                # An instance is one element: a multiword's adjacent words, or else its first word.
                end = at + 1
                for token in concept.tokens[1:]:
                    end = end if view.text(end, token).strip() else token + 1
                text, lemma = view.text(at, end).strip(), concept.lemma or lemma
                senses = concept.gold or ([concept.sense.sense] if concept.sense else [])
                upos = upos if at in names else next(filter(None, map(upos_of, senses)), upos)
                # Where the file had instances, new ones must not take their ids.
                name = _PREFIX + (names.get(at) or f"{sentence}.{'m' if names else 't'}{count:03}")
                mark = f' tagger="{_TAGGER}"' * bool(senses and not concept.gold)
                tag, head, count = "instance", f'instance id="{escape(name)}"', count + 1
                self._add_keys(name, concept, senses, lemma)
            lemma = escape((lemma or text.lower()).replace(" ", "_"))
            pos = _FROM_UPOS.get(upos, upos)
            yield f'<{head} lemma="{lemma}" pos="{pos}"{mark}>{escape(text)}</{tag}>\n'

    def _add_keys(self, name: str, concept: Concept, senses: Sequence[str], lemma: str) -> None:
        def line(found: Iterable[str]) -> str:
            own = lemma if self.lang == "en" else ""
            return f"{name} {' '.join(sense_name(one, self.style, own) for one in found)}\n"

        if senses := list(filter(looks_like_id, senses)):
            self.keys.append(line(senses))
        if concept.sense and synset_id(concept.sense.sense):
            self.own_keys.append(line([concept.sense.sense]))


class _Files:
    """The files of one language."""

    def __init__(self, lang: str, output: Output, stack: ExitStack) -> None:
        self.data = stack.enter_context(output.open(lang))
        self.keys = stack.enter_context(output.open(lang, GOLD_KEY))
        self.own_keys = stack.enter_context(output.spool())
        self.names: Counter[str] = Counter()
        self._last = -2  # the number of the Doc that was added last
        source = escape(Source(output.path).name)
        self.data.write(DECLARATION + f'<corpus lang="{lang}" source="{source}">\n'.encode())

    def add(self, text: _Rendered, number: int) -> None:
        """Every corpus counts from d000, so the ids of a second d000 start with "c2."."""
        name, is_first = text.name or f"d{number:03}", not self.names
        is_same = name in self.names if text.name else self._last == number - 1
        is_new, self._last = not (text.goes_on and is_same), number
        self.names[name] += is_new
        prefix = f"c{self.names[name]}." * (self.names[name] > 1)
        if is_new:
            self.data.write(b"" if is_first else b"</text>\n")
            self.data.write(f'<text id="{prefix}{escape(name)}">\n'.encode())
        data, keys, own_keys = (
            fill(fill(one, DOCUMENT_NUMBER, f"{number:03}"), _PREFIX, prefix) for one in text[2:]
        )
        self.data.write(data)
        self.keys.write(keys)
        self.own_keys.write(own_keys)


def _join(rendered: Iterable[Mapping[str, Sequence[Any]]], output: Output) -> None:
    files: dict[str, _Files] = {}
    with ExitStack() as stack:
        for number, texts in enumerate(rendered):
            for lang, text in texts.items():
                files[lang] = files.get(lang) or _Files(lang, output, stack)
                files[lang].add(_Rendered(*text), number)
        for lang, one in files.items():
            one.data.write(b"</text>\n</corpus>\n")
            # An earlier run's answers must not stay beside other instances.
            is_there = output.named(lang if len(files) > 1 else "", OWN_KEY).exists()
            if one.own_keys or is_there:
                one.own_keys.move_to(stack.enter_context(output.open_spool(lang, OWN_KEY)))
    output.drop_lone_label()


writers.register(RAGANATO, func=Writer(_render, _join, holding("senses gold lemmas upos raganato")))
