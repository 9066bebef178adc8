"""Plain text: one file per language, or two languages on each line with ||| between them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np

from ..errors import CorpusError
from ..lexicon.closed_class import guess_language
from ..lexicon.sentences import is_stop, sentence_openings
from ..pipeline.docs import Columns, sentence_bounds, sentences_to_doc, tokenise
from ..pipeline.parallel import Parallel, keep_source
from ..registry import writers
from .files import Options, Output, Source, read_lines
from .view import View, sentence_groups

# Line-aligned text is cut into Docs of this many lines. Context does not reach across a cut.
DOC_LINES = 1000
LONGEST_LINE = 1_000_000
_SEPARATOR = "|||"
_PRIVATE_CODES = ("qaa", "qab")  # ISO 639's codes for local use


def read_texts(files: dict[str, Path], options: Options) -> list[Parallel]:
    """One file for each language."""
    lines = {lang: _checked_lines(path) for lang, path in files.items()}
    name = next(iter(files.values())).name.partition(".")[0]
    if options.documents:
        docs = {
            lang: sentences_to_doc(_sentences(lines[lang], lang, options), lang) for lang in files
        }
        keep_source(next(iter(docs.values())), name=name)
        return [Parallel(docs)]
    # An editor may add blank lines at the end of one file alone. They pair with nothing.
    count = min(map(len, lines.values()))
    if any(line.strip() for one in lines.values() for line in one[count:]):
        counts = ", ".join(f"{files[lang]} has {len(one):,}" for lang, one in lines.items())
        raise CorpusError(
            f"The files have unequal line counts: {counts}. Each line must translate the same "
            "line of the others. For a document and its translation, use --documents."
        )
    return _paired({lang: one[:count] for lang, one in lines.items()}, name, options.tokenized)


def is_bitext(path: Path) -> bool:
    lines = [line for line in read_lines(path)[:100] if line.strip()]
    return 2 * sum(_SEPARATOR in line for line in lines) > len(lines)


def read_bitext(source: Source, options: Options) -> list[Parallel]:
    """fast_align's format, which is always tokenised."""
    pairs = []
    for number, line in enumerate(_checked_lines(source.path), 1):
        sides = line.split(_SEPARATOR) if line.strip() else ["", ""]
        if len(sides) != 2:
            raise CorpusError(
                f"{source.path}, line {number}: {_SEPARATOR} stands here {len(sides) - 1} times. "
                "It must stand once on each line, between the two languages."
            )
        pairs.append([side.strip(" ") for side in sides])
    columns = [[pair[at] for pair in pairs] for at in (0, 1)]
    langs = source.langs or _guess_languages(columns, source.path, options)
    if len(set(langs)) != 2:
        raise CorpusError(f"{source.path} has two languages. Name both, as in en,it={source.path}.")
    name = source.path.name.partition(".")[0]
    return _paired(dict(zip(langs, columns, strict=True)), name, tokenized=True)


def _guess_languages(columns: list[list[str]], path: Path, options: Options) -> tuple[str, ...]:
    guesses = [guess_language(" ".join(lines[:200]).split()[:3000]) for lines in columns]
    if guesses[0] == guesses[1]:
        guesses[1] = None
    shown = " and ".join(guess or "an unknown language" for guess in guesses)
    options.notes.append(f"{path} was read as {shown}. To say otherwise, write en,it={path}.")
    return tuple(guess or code for guess, code in zip(guesses, _PRIVATE_CODES, strict=True))


def _checked_lines(path: Path) -> list[str]:
    lines = read_lines(path)
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise CorpusError(
                f"{path}, line {number}: it has {len(line):,} characters, and the limit is "
                f"{LONGEST_LINE:,}. Break the text into sentences or paragraphs."
            )
    return lines


def _split(line: str, lang: str, tokenized: bool) -> Columns:
    return Columns.split(line) if tokenized else tokenise(line, lang)


def _paired(lines: dict[str, list[str]], name: str, tokenized: bool) -> list[Parallel]:
    first, *others = lines
    parallels = []
    for start in range(0, len(lines[first]), DOC_LINES):
        docs = {
            lang: sentences_to_doc(
                (_split(line, lang, tokenized) for line in one[start : start + DOC_LINES]), lang
            )
            for lang, one in lines.items()
        }
        keep_source(docs[first], name=name)
        bounds = {lang: sentence_bounds(doc) for lang, doc in docs.items()}
        spans = {lang: np.stack([one[:-1], one[1:]], axis=1) for lang, one in bounds.items()}
        links = {(first, lang): np.hstack([spans[first], spans[lang]]) for lang in others}
        parallels.append(Parallel(docs, links))
    return parallels


def _sentences(lines: list[str], lang: str, options: Options) -> Iterator[Columns]:
    """A document's sentences, whether its lines are sentences, paragraphs or wrapped text."""
    filled = [line for line in lines if line.strip()]
    ended = sum(is_stop(line.rstrip(" \"'”’“»)」")[-1:]) for line in filled)
    if 2 * ended < len(filled) and any(line.lstrip()[0].islower() for line in filled):
        unstopped = not any(is_stop(char) for line in filled for char in line)
        blocks = groupby(lines, lambda line: bool(line.strip()))
        filled = filled if unstopped else [" ".join(block) for is_text, block in blocks if is_text]
    paragraphs = [_split(line, lang, options.tokenized) for line in filled]
    starts = [
        [0, *sentence_openings(one.words, np.arange(len(one.words))).nonzero()[0].tolist()]
        for one in paragraphs
    ]
    one_per_line = sum(map(len, starts)) < 1.25 * len(starts)
    for paragraph, own in zip(paragraphs, starts, strict=True):
        bounds = [*(own[:1] if one_per_line else own), len(paragraph.words)]
        for start, end in pairwise(bounds):
            sentence = Columns(**{key: one[start:end] for key, one in vars(paragraph).items()})
            sentence.spaces[-1] = False
            yield sentence


def require_translations(parallel: Parallel, output: Output) -> Sequence[str]:
    """The languages after the first, each of which must have sentence links to it."""
    first, *others = parallel.docs
    if not others:
        raise CorpusError(f"{output.path} needs two languages, and a document has only {first!r}.")
    if not all((first, lang) in parallel.sentence_links for lang in others):
        raise CorpusError(
            f"{output.path} pairs sentences, and this corpus has no sentence links. "
            "Use `spacy-msi align`, which finds them."
        )
    return others


def write_by_pair(
    parallels: Iterable[Parallel], output: Output, lines: Callable[[Parallel, str], Iterable[str]]
) -> None:
    """One file for two languages; for more, one for each language paired with the first."""
    texts: dict[str, list[bytes]] = {}
    for parallel in parallels:
        for lang in require_translations(parallel, output):
            text = "".join(f"{line}\n" for line in lines(parallel, lang))
            texts.setdefault(f"{parallel.first}-{lang}", []).append(text.encode())
    for label, parts in texts.items():
        with output.open(label if len(texts) > 1 else "") as file:
            file.writelines(parts)


def _bitext_lines(parallel: Parallel, lang: str) -> Iterator[str]:
    views = View(parallel.docs[parallel.first]), View(parallel.docs[lang])
    for row in parallel.sentence_links[parallel.first, lang].tolist():
        # A token must stay one token, or the links beside this file would point at others.
        sides = (
            " ".join("_".join(view.columns.words[at].split(" ")) for at in view.words(*span))
            for view, span in zip(views, (row[:2], row[2:]), strict=True)
        )
        yield f" {_SEPARATOR} ".join(_one_line(side).replace(_SEPARATOR, "¦¦¦") for side in sides)


@writers.register("bitext")
def write_bitext(parallels: Iterable[Parallel], output: Output) -> None:
    write_by_pair(parallels, output, _bitext_lines)


@writers.register("txt")
def write_texts(parallels: Iterable[Parallel], output: Output) -> None:
    """Line-aligned files, one for each language."""
    lines: list[dict[str, str]] = []
    for parallel in parallels:
        if len(parallel.docs) > 1:
            require_translations(parallel, output)
        views = {lang: View(doc) for lang, doc in parallel.docs.items()}
        lines += [
            {
                lang: " ".join(view.text(*view.bounds[at : at + 2]) for at in group[lang])
                for lang, view in views.items()
            }
            for group in sentence_groups(parallel, views)
        ]
    langs = dict.fromkeys(lang for line in lines for lang in line)
    for lang in langs:
        with output.open(lang if len(langs) > 1 else "") as file:
            file.writelines(f"{_one_line(line.get(lang, ''))}\n".encode() for line in lines)


def _one_line(text: str) -> str:
    return text.replace("\r", " ").replace("\n", " ")
