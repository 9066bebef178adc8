"""From the names that a user types to a corpus, and from a corpus to the file they name."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from ..errors import CorpusError, LanguageError
from ..lexicon import language_code
from ..lexicon.languages import BUNDLED
from ..pipeline.parallel import Parallel
from ..registry import readers, writers
from .files import Options, Output, Source, extension, read_lines, unzipped
from .pharaoh import read_links
from .text import is_bitext, read_bitext, read_texts

_NAMED = re.compile(r"([A-Za-z][\w,-]*)=(.+)", re.DOTALL)
_LANGUAGE_LIKE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,4})*")
# Some of these are ISO 639-3 codes too, but nobody means those.
_NO_LANGUAGES = frozenset("txt tsv csv tmx tok raw src tgt trg doc pdf dat bpe dev out db".split())
_TEXT_EXTENSIONS = ("txt", "text", "tok", "bitext")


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
        sources = [one for one in sources if one not in pharaoh]
        if not sources:
            raise CorpusError("There is no text to read. Name a corpus, or a file per language.")
        return cls(sources, [*pharaoh, *map(_source, links)])

    @property
    def paths(self) -> list[Path]:
        return [source.path for source in (*self.sources, *self.links)]

    def one_by_one(self) -> list["Corpus"]:
        """A folder's corpus files as a corpus each."""
        if self.links or not all(
            one.in_folder and extension(one.path) in readers for one in self.sources
        ):
            return [self]
        return [Corpus([source], []) for source in self.sources]

    def read(self, options: Options) -> list[Parallel]:
        texts = [one for one in self.sources if extension(one.path) not in readers]
        corpora = [
            readers.get(extension(one.path))(_with_language(one), options)
            for one in self.sources
            if one not in texts
        ]
        corpora += [_read_text(group, options) for group in _text_groups(texts)]
        parallels = _combined([corpus for corpus in corpora if corpus], self.sources)
        if not parallels:
            raise CorpusError(f"There is no text in {', '.join(map(str, self.paths))}.")
        for source in self.links:
            _check_tokenised(texts, source, options)
            read_links(source.path, parallels, _linked_language(source, parallels), options)
        return parallels


def read_corpus(
    *inputs: str | Path, tokenized: bool = False, documents: bool = False
) -> list[Parallel]:
    """Read what the commands read. `Parallel.pack` gives each document as a Doc."""
    return Corpus.find(inputs).read(Options(tokenized=tokenized, documents=documents))


def check_output(path: Path) -> None:
    if extension(path) not in writers:
        known = ", ".join(f".{name}" for name in sorted(writers.get_all()))
        raise CorpusError(
            f"Cannot tell the format of {path} from its extension. Use one of: {known}."
        )


def write_corpus(parallels: Iterable[Parallel], output: str | Path | Output) -> list[Path]:
    """Write in the format that the extension names. Returns the files that were written."""
    output = output if isinstance(output, Output) else Output(Path(output))
    check_output(output.path)
    with output:
        writers.get(extension(output.path))(parallels, output)
    return output.written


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
    found = [one for one in files if extension(one) in readers]
    found = found or [one for one in files if _language_in_name(one) in BUNDLED]
    if not found:
        raise CorpusError(f"{source.path} holds no corpus, and no text files named like news.en.")
    return [Source(path, source.langs, in_folder=True) for path in found]


def _labels(path: Path) -> list[str]:
    """The parts of a file's name, without the extension that says its format."""
    parts = unzipped(path).name.split(".")
    known = extension(path) in (*_TEXT_EXTENSIONS, "pharaoh") or extension(path) in readers
    return parts[:-1] if known else parts


def _language_in_name(path: Path) -> str | None:
    """The language of news.it, news.it.txt or it.txt."""
    labels = _labels(path)
    if not _LANGUAGE_LIKE.fullmatch(labels[-1]) or labels[-1].lower() in _NO_LANGUAGES:
        return None
    try:
        lang = language_code(labels[-1])
    except LanguageError:
        return None
    # A bare name such as "one.txt" is a word more often than the code of a rare language.
    return (
        lang
        if len(labels) > 1 or (labels[-1].lower() in (lang, BUNDLED.get(lang)) and lang in BUNDLED)
        else None
    )


def _pair_in_name(path: Path) -> tuple[str, ...]:
    """The languages of news.en-it."""
    codes = {*BUNDLED, *BUNDLED.values()}
    parts = re.split("[-_]", _labels(path)[-1].lower())
    is_pair = len(parts) == len(set(parts)) == 2 and codes.issuperset(parts)
    return tuple(map(language_code, parts)) if is_pair else ()


def _with_language(source: Source) -> Source:
    lang = _language_in_name(source.path)
    return source if source.langs or lang is None else replace(source, langs=(lang,))


def _text_groups(sources: list[Source]) -> list[list[Source]]:
    """The files that translate each other: all those named, or a folder's with the same stem."""
    groups: dict[tuple[object, ...], list[Source]] = {}
    for source in sources:
        stem = (source.path.parent, *_labels(source.path)[:-1]) if source.in_folder else ()
        groups.setdefault(stem, []).append(source)
    return list(groups.values())


def _read_text(sources: list[Source], options: Options) -> list[Parallel]:
    first = sources[0]
    if len(sources) == 1 and len(first.langs) != 1 and (first.langs or is_bitext(first.path)):
        return read_bitext(replace(first, langs=first.langs or _pair_in_name(first.path)), options)
    files: dict[str, Path] = {}
    for source in map(_with_language, sources):
        if len(source.langs) != 1:
            raise LanguageError(
                f"Cannot tell the language or format of {source.path}: "
                f"{_labels(source.path)[-1]!r} is an unknown language. "
                f"Name it like news.it, or write it={source.path}."
            )
        lang = source.langs[0]
        if lang in files:
            raise CorpusError(
                f"{files[lang]} and {source.path} are both {lang!r}. Give one per language."
            )
        files[lang] = source.path
    return read_texts(files, options)


def _combined(corpora: list[list[Parallel]], sources: list[Source]) -> list[Parallel]:
    """Corpora in one language each translate each other. Any others follow each other."""
    langs = [{lang for parallel in corpus for lang in parallel.docs} for corpus in corpora]
    if len(corpora) < 2 or max(map(len, langs)) > 1 or len(set(chain(*langs))) < len(corpora):
        return list(chain(*corpora))
    if len(set(map(len, corpora))) > 1:
        counts = ", ".join(
            f"{one.path} has {len(corpus)}" for one, corpus in zip(sources, corpora, strict=False)
        )
        raise CorpusError(
            f"The files have unequal numbers of documents: {counts}. They pair in order."
        )
    rows = zip(*corpora, strict=True)
    return [Parallel({one.first: one.docs[one.first] for one in row}) for row in rows]


def _linked_language(source: Source, parallels: list[Parallel]) -> str:
    first, *others = parallels[0].docs
    named = source.langs or _pair_in_name(source.path) or others
    if len(named) == 2 and named is not others and named[0] == first:
        named = named[1:]
    if len(named) != 1 or named[0] not in others:
        raise CorpusError(
            f"Cannot tell which languages {source.path} links. Links go from the first language "
            f"({first}) to one other, as in --links {(others or ['it'])[0]}={source.path}."
        )
    return named[0]


def _check_tokenised(texts: list[Source], links: Source, options: Options) -> None:
    """Links on tokenised text would point at other words if it were tokenised again."""
    if len(texts) > 1 and not options.tokenized:
        lines = read_lines(texts[0].path)
        if sum(line.rstrip().endswith(" .") for line in lines) > sum(
            bool(re.search(r"\S\.$", line.rstrip())) for line in lines
        ):
            raise CorpusError(
                f"{texts[0].path} looks tokenised, and splitting it again would shift the links "
                f"in {links.path}. Add --tokenized."
            )
