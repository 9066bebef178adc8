"""From the names that a user types to a corpus."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from ..errors import CorpusError, LanguageError
from ..lexicon import language_code
from ..lexicon.languages import BUNDLED
from ..lexicon.sense_maps import SenseReader
from ..pipeline.parallel import Parallel
from ..reading import iter_lines
from ..registry import readers
from .bitext import is_bitext, read_bitext
from .files import (
    Options,
    Source,
    extension,
    is_wordnet,
    labels,
    language_in_name,
    language_like,
    not_a_corpus,
    pair_in_name,
)
from .parts import JointReader, Part
from .pharaoh import with_links
from .raganato import GOLD_KEY, OWN_KEY, key_file
from .side_by_side import side_by_side
from .text import read_texts
from .thesis import find_thesis_files

_NAMED = re.compile(r"([A-Za-z][\w,-]*)=(.+)", re.DOTALL)


@dataclass(frozen=True)
class Corpus:
    """The inputs of a command, found but not yet read."""

    sources: list[Source]
    links: list[Source]

    @classmethod
    def find(cls, inputs: Sequence[str | Path], links: Sequence[str | Path] = ()) -> "Corpus":
        """`inputs` are files and folders, each optionally with its language: `it=news.txt`."""
        sources = [source for name in inputs for source in _expand(_source(name))]
        pharaoh = [one for one in sources if extension(one.path) == "pharaoh"]
        sources = [one for one in sources if extension(one.path) != "pharaoh"]
        if not sources:
            raise CorpusError("There is no text to read. Name a corpus, or a file per language.")
        for source in map(_source, links):
            (sources if extension(source.path) == "json" else pharaoh).append(source)
        for one in sources:
            # Other inputs are opened more than once, to tell what they are.
            is_text = extension(one.path) not in readers and (one.langs or sources[1:])
            if not (one.path.is_file() or is_text):
                raise CorpusError(
                    f"{one.path} is a pipe, which can only give plain text in a named language, "
                    f"as in en={one.path} or en,it={one.path}. Save anything else as a file."
                )
        return cls(sources, pharaoh)

    @property
    def paths(self) -> list[Path]:
        """Every file that may be read, also those that readers find beside the inputs."""
        named = [source.path for source in (*self.sources, *self.links)]
        return list(dict.fromkeys(chain(named, *map(_companions, named))))

    def one_by_one(self) -> list["Corpus"]:
        """A folder's corpus files as a corpus each."""
        if self.links or not all(
            one.in_folder and extension(one.path) in readers and not _joint_reader(one)
            for one in self.sources
        ):
            return [self]
        return [Corpus([source], []) for source in self.sources]

    def parts(self, options: Options) -> Iterator[Part]:
        """One pass over the files, which leaves the costly work in the parts."""
        texts = [one for one in self.sources if extension(one.path) not in readers]
        parts = _combined(_corpora(self.sources, options))
        if (first := next(parts, None)) is None:
            raise CorpusError(f"There is no text in {', '.join(map(str, self.paths))}.")
        parts = chain([first], parts)
        for source in self.links:
            _check_tokenised(texts, source, options)
            pair, lines = _linked_pair(source, first.langs), enumerate(iter_lines(source.path), 1)
            parts = with_links(parts, lines, source.path, pair, options.one_based)
        yield from parts
        options.notes[:] = dict.fromkeys([*options.notes, *options.sense_id.notes()])

    def stream(self, options: Options) -> Iterator[Parallel]:
        """The documents one at a time. Each call reads the files anew."""
        return (part() for part in self.parts(options))

    def read(self, options: Options) -> list[Parallel]:
        return list(self.stream(options))


def read_corpus(
    *inputs: str | Path,
    tokenized: bool = False,
    documents: bool = False,
    sense_maps: Sequence[str | Path] = (),
) -> list[Parallel]:
    """Read what the commands read. `Parallel.pack` gives each document as a Doc."""
    return Corpus.find(inputs).read(Options(tokenized, documents, sense_id=SenseReader(sense_maps)))


def _source(name: str | Path) -> Source:
    match = _NAMED.fullmatch(str(name))
    if match and not Path(name).exists():
        source = Source(Path(match[2]).expanduser(), tuple(map(language_code, match[1].split(","))))
    else:
        source = Source(Path(name))
    if not source.path.exists():
        raise CorpusError(f"There is no such file or folder: {source.path}. Check the path.")
    return source


def _expand(source: Source) -> list[Source]:
    """A folder's corpus files or, if it has none, its text files that are named for a language."""
    if not source.path.is_dir():
        return [source]
    files = sorted(one for one in source.path.iterdir() if one.is_file() and one.name[0] != ".")
    corpora = [one for one in files if extension(one) in readers]
    found = (
        [one for one in corpora if not _is_generic(one)]
        or [one for one in files if one not in corpora and language_in_name(one) in BUNDLED]
        or find_thesis_files(source.path)
        or corpora
    )
    if not found:
        raise CorpusError(f"{source.path} holds no corpus, and no text files named like news.en.")
    return [Source(path, source.langs, in_folder=True) for path in found]


def _is_generic(path: Path) -> bool:
    """Folders hold all sorts of such files, so these count only where there is nothing else."""
    if extension(path) == "db":
        return not (language_like(Source(path).name) or pair_in_name(path))
    return extension(path) in ("tsv", "json")


def _companions(path: Path) -> list[Path]:
    if extension(path) == "db":
        beside = [path.with_name(f"{lang}.db") for lang in path.stem.split("-")]
        return list(filter(Path.is_file, beside))
    endings = (GOLD_KEY, OWN_KEY) if extension(path).endswith("xml") else ()
    return [found for ending in endings if (found := key_file(path, ending))]


def _with_language(source: Source) -> Source:
    lang = language_in_name(source.path)
    return source if source.langs or lang is None else replace(source, langs=(lang,))


def _joint_reader(source: Source) -> JointReader | None:
    kind = extension(source.path)
    reader = readers.get(kind) if kind in readers else None
    return reader if isinstance(reader, JointReader) else None


def _corpora(sources: list[Source], options: Options) -> Iterator[tuple[Path, Iterator[Part]]]:
    """The files that are read as one: a file on its own, or all that translate each other."""
    groups: dict[object, list[Source]] = {}
    for at, source in enumerate(sources):
        key: object = _joint_reader(source) or at
        if extension(source.path) not in readers:
            key = (source.path.parent, *labels(source.path)[:-1]) if source.in_folder else ()
        groups.setdefault(key, []).append(source)
    for key, group in sorted(groups.items(), key=lambda item: isinstance(item[0], tuple)):
        first = group[0]
        if isinstance(key, JointReader):
            found = key.read(list(map(_with_language, group)), options)
        elif isinstance(key, tuple):
            found = _read_text(group, options)
        else:
            found = readers.get(extension(first.path))(_with_language(first), options)
        yield first.path, map(Part.of, found)


def _read_text(sources: list[Source], options: Options) -> Iterable[Part]:
    first = sources[0]
    if extension(first.path) in ("csv", "xlsx", "xls", "ods") and len(first.langs) != 1:
        raise CorpusError(
            f"{first.path} is a spreadsheet. Save it as tab-separated UTF-8, named like text.tsv."
        )
    if len(sources) == 1 and len(first.langs) != 1 and (first.langs or is_bitext(first.path)):
        return read_bitext(replace(first, langs=first.langs or pair_in_name(first.path)), options)
    files: dict[str, Path] = {}
    for source in map(_with_language, sources):
        if is_wordnet(source):
            raise not_a_corpus(source.path)
        if len(source.langs) != 1:
            raise LanguageError(
                f"Cannot tell the language or format of {source.path}: "
                f"{labels(source.path)[-1]!r} is an unknown language. "
                f"Name it like news.it, or write it={source.path}."
            )
        lang = source.langs[0]
        if lang in files:
            raise CorpusError(
                f"{files[lang]} and {source.path} are both {lang!r}. Give one per language."
            )
        files[lang] = source.path
    return read_texts(files, options)


def _combined(corpora: Iterator[tuple[Path, Iterator[Part]]]) -> Iterator[Part]:
    """Corpora in one language each translate each other. Any others follow each other."""
    opened: list[tuple[Path, Iterator[Part]]] = []
    langs: list[str] = []
    for path, parts in corpora:
        if first := next(parts, None):
            opened.append((path, chain([first], parts)))
            langs += first.langs
            if len(set(langs)) != len(opened) or len(langs) != len(opened):
                break
    if len(opened) > 1 and len(set(langs)) == len(langs) == len(opened):
        yield from side_by_side(opened, langs)
    else:
        for _, parts in chain(opened, corpora):
            yield from (replace(part, loose=None) for part in parts)


def _linked_pair(source: Source, langs: Sequence[str]) -> tuple[str, str]:
    first, *others = langs
    named = source.langs or pair_in_name(source.path) or others
    if len(named) == 2 and named is not others and named[0] == first:
        named = named[1:]
    if len(named) != 1 or named[0] not in others:
        raise CorpusError(
            f"Cannot tell which languages {source.path} links. Links go from the first language "
            f"({first}) to one other, as in --links {(others or ['it'])[0]}={source.path}."
        )
    return first, named[0]


def _check_tokenised(texts: list[Source], links: Source, options: Options) -> None:
    """Links on tokenised text would point at other words if it were tokenised again."""
    if len(texts) > 1 and not options.tokenized:
        if not texts[0].path.is_file():
            raise CorpusError(f"{texts[0].path} is a pipe, so its links need --tokenized. Add it.")
        lines = list(islice(iter_lines(texts[0].path), 5000))
        if sum(line.rstrip().endswith(" .") for line in lines) > sum(
            bool(re.search(r"\S\.$", line.rstrip())) for line in lines
        ):
            raise CorpusError(
                f"{texts[0].path} looks tokenised, and splitting it again would shift the links "
                f"in {links.path}. Add --tokenized."
            )
