"""All that is wrong with a corpus, where reading stops at the first fault or repairs them."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from ..errors import MsiError
from ..lexicon import load_lexicon
from ..lexicon.sense_ids import looks_like_id, synset_id
from ..safe_xml import Element, root_tag
from .corpus import Corpus
from .files import Options, extension, is_wordnet
from .ntumc.database.reader import database_sets
from .ntumc.ledger import Ledger
from .ntumc.reader import load_xml
from .ntumc.repair import Repair
from .ntumc.sql import temporary_database
from .semcor import is_semcor


def find_faults(corpus: Corpus, options: Options) -> Iterator[str]:
    """Each as "FILE, line N: what is wrong". Of other formats than NTUMC, the first in a file."""
    databases = [one for one in corpus.sources if extension(one.path) == "db"]
    others = []
    for source in corpus.sources:
        try:
            root = _root(source.path)
            if root == "LexicalResource" or is_wordnet(source):
                own = load_lexicon(wordnets=["=".join([*source.langs, str(source.path)])]).own
                options.notes += [one.note for one in own if one.note]
            elif root == "Corpus":
                for line, _, message in sorted(_Audit(partial(load_xml, source)).faults):
                    yield f"{source.path}, line {line}: {message}"
            elif source not in databases:
                others.append(source)
        except MsiError as error:
            yield str(error)
    try:
        for path, load in database_sets(databases, options):
            yield from (f"{path}: {message}" for *_, message in _Audit(load).faults)
    except MsiError as error:
        yield str(error)
    for part in Corpus(others, corpus.links).one_by_one() if others else ():
        try:
            for _ in part.stream(options):
                pass
        except MsiError as error:
            yield str(error)


def _root(path: Path) -> str:
    return root_tag(path) if extension(path).endswith("xml") and not is_semcor(path) else ""


class _Audit(Repair):
    """Keeps every fault, and looks for those too that no repair can mend."""

    def __init__(self, load: Callable[[Ledger], Element]) -> None:
        super().__init__()
        self.faults: list[tuple[int, str, str]] = []  # line, kind and message
        with temporary_database() as connection:
            load(Ledger(connection, self, self._check))

    def fault(self, element: Element, kind: str, message: str) -> None:
        self.faults.append((element.sourceline or 0, kind, f"<{element.tag!s}> {message}"))

    def _check(self, holder: Element) -> None:
        for sentence in holder.iterchildren("Sentence"):
            text = sentence.get("sent", "")
            for element in sentence.iterchildren("Word", "Concept"):
                if fault := _misplaced(element, text) or _unknown_sense(element):
                    self.faults.append((element.sourceline or 0, "", fault))


def _misplaced(word: Element, text: str) -> str:
    start, end, form = word.get("cfrom"), word.get("cto"), word.get("surface_form")
    if not (start and end):
        return ""
    are_numbers = start.isdecimal() and end.isdecimal() and len(start + end) < 20
    if are_numbers and text[int(start) : int(end)] == form:
        return ""
    return f"<Word> {word.get('wid')} is {form!r}, which is not the text from {start} to {end}"


def _unknown_sense(concept: Element) -> str:
    name = concept.get("synset_tag", "")
    if not looks_like_id(name) or synset_id(name):
        return ""
    return f"<Concept> {concept.get('cid')} has the sense {name!r}, which WordNet 3.0 lacks"
