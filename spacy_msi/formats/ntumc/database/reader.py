"""Reads the databases into a ledger, and that into parts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import TypeVar

from ....errors import CorpusError
from ....lexicon.languages import three_letter_code
from ....registry import readers
from ....safe_xml import Element, parse_own
from ...files import Options, Source, language_at
from ...parts import JointReader, Part
from ..ledger import Ledger
from ..reader import read_parts
from ..sql import explained
from .dump import Database

_REMEDY = "It must be a whole, unzipped SQLite database of the NTUMC, with its text in UTF-8."
_SENTENCES, _LINKS = 100, 2000  # at a time

T = TypeVar("T")


def read_databases(sources: Sequence[Source], options: Options) -> Iterator[Part]:
    for path, load in database_sets(sources, options):
        yield from read_parts(load, path, options, pair_lone=False)


def database_sets(
    sources: Sequence[Source], options: Options
) -> Iterator[tuple[Path, Callable[[Ledger], Element]]]:
    """The databases of one folder belong together. So do all those that are named one by one."""
    folders: dict[object, list[Source]] = {}
    for source in sources:
        folders.setdefault(source.in_folder and source.path.parent, []).append(source)
    for own in folders.values():
        yield own[0].path.parent if own[1:] else own[0].path, partial(_load, own, options)


def _load(sources: list[Source], options: Options, ledger: Ledger) -> Element:
    with ExitStack() as stack:
        found = _Set(sources, stack)
        for lang, database in found.languages.items():
            _load_language(database, lang, ledger)
        ledger.finish()
        for database, (a, b) in found.pairs:
            if not {a, b} <= found.languages.keys():
                options.notes.append(f"{database.path} was not read, since {a} or {b} is missing.")
                continue
            links = _explained(database.links(a, b), database)
            while run := "".join(islice(links, _LINKS)):
                ledger.links.add(parse_own(f"<Alignment>{run}</Alignment>"))
    langs = {document.attributes["language"] for document in ledger.documents}
    linguality = "multilingual" if len(langs) > 1 else "monolingual"
    meta = next((one.described for one in found.languages.values()), ' title=""')
    return parse_own(f'<Corpus corpusID="corpus" linguality="{linguality}"{meta}/>')


def _load_language(database: Database, lang: str, ledger: Ledger) -> None:
    documents = {
        number: ledger.open(
            parse_own(f'<Document docID="{lang}-d{number}" language="{lang}"{rest}/>')
        )
        for number, rest in _explained(database.documents(), database)
    }
    for number, own in groupby(_explained(database.sentences(lang), database), itemgetter(0)):
        document, markups = documents[number], map(itemgetter(1), own)
        while run := "".join(islice(markups, _SENTENCES)):
            holder = parse_own(b"%b%b</Document>" % (document.opening(), run.encode()))
            ledger.add_sentences(document, holder, document.size)


def _explained(rows: Iterator[T], database: Database) -> Iterator[T]:
    """Only what goes wrong in making the rows is the fault of the database."""
    with explained(database.path, _REMEDY):
        yield from rows


class _Set:
    """The open databases: by language, and those of pairs."""

    def __init__(self, sources: list[Source], stack: ExitStack) -> None:
        self._stack = stack
        self.languages: dict[str, Database] = {}
        self.pairs: list[tuple[Database, tuple[str, str]]] = []
        for source in sources:
            database = self._open(source)
            if "sent" in database.columns:
                self._add_language(database, source)
            elif "slink" in database.columns:
                self.pairs.append((database, _pair(database)))
            elif not source.in_folder:
                raise CorpusError(f"{source.path} has no table `sent` or `slink`. {_REMEDY}")
        # A pair's database on its own stands for its two languages as well.
        langs = dict.fromkeys(lang for _, pair in self.pairs for lang in pair)
        for lang in () if self.languages else langs:
            source = Source(sources[0].path.with_name(f"{lang}.db"))
            if not source.path.is_file():
                raise CorpusError(f"{sources[0].path} holds only links. Give {source.path} too.")
            self._add_language(self._open(source), source)

    def _open(self, source: Source) -> Database:
        with explained(source.path, _REMEDY):
            database = Database(source.path)
        self._stack.callback(database.connection.close)
        return database

    def _add_language(self, database: Database, source: Source) -> None:
        name = database.meta.get("lang") or next(iter(source.langs), source.name)
        lang = _code(name, database)
        if other := self.languages.get(lang):
            raise CorpusError(f"{other.path} and {source.path} are both {lang!r}. Give only one.")
        self.languages[lang] = database


def _code(name: object, database: Database) -> str:
    return three_letter_code(language_at(str(name), str(database.path)))


def _pair(database: Database) -> tuple[str, str]:
    a, _, b = Source(database.path).name.partition("-")
    meta = database.meta
    return _code(meta.get("flang") or a, database), _code(meta.get("tlang") or b, database)


readers.register("db", func=JointReader(read_databases))
