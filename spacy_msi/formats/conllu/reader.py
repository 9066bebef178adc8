"""CoNLL-U files in several languages, paired by `sent_id`."""

import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, islice
from operator import attrgetter, itemgetter
from pathlib import Path
from statistics import StatisticsError, correlation

from ...errors import CorpusError
from ...lexicon.closed_class import guess_language
from ...registry import readers
from ..cutting import in_passages
from ..files import Options, Source, common_language, labels, language_at
from ..parts import JointReader, Part
from ..sentences import Group, Origin, Sentence, document_parts, whole_part
from .sentences import Block, blocks, sentence

# UD's mark for the second and later sentences that translate one together.
_LATER_PART = re.compile(r".*part([2-9]|[1-9]\d+)")
_ENOUGH_PAIRS = 40

_Unit = list[Block]  # the sentences that translate one unit of the other files


class _File:
    """Gives its units by id. Only those that have to be passed over are held in memory."""

    def __init__(self, path: Path, lang: str) -> None:
        self.path, self.lang = path, lang
        self.early: dict[object, _Unit] = {}
        self._units = self._read()
        self._next = next(self._units, None)

    def _read(self) -> Iterator[tuple[object, _Unit]]:
        unit: _Unit = []
        count = 0
        for block in blocks(self.path):
            if unit and not _LATER_PART.fullmatch(block.comments.get("parallel_id", "")):
                yield unit[0].comments.get("sent_id") or count, unit
                unit, count = [], count + 1
            unit.append(block)
        if unit:
            yield unit[0].comments.get("sent_id") or count, unit

    @cached_property
    def _ids(self) -> set[object]:
        """Read only if the files turn out to differ."""
        ids: set[object] = set()
        for key, unit in self._read():
            if key in ids:
                raise CorpusError(
                    f"{self.path}, line {unit[0].start}: the sent_id {key!r} was used before, so "
                    "the sentence cannot be paired. Give each its own."
                )
            ids.add(key)
        return ids

    def has(self, key: object) -> bool:
        return (self._next is not None and self._next[0] == key) or key in self._ids

    def advance(self) -> tuple[object, _Unit] | None:
        found, self._next = self._next, next(self._units, None)
        return found

    def take(self, key: object) -> tuple[_Unit | None, list[object]]:
        """The unit of this id, and the ids that came before it."""
        passed: list[object] = []
        if key in self.early or not self.has(key):
            return self.early.pop(key, None), passed
        while (found := self.advance()) and found[0] != key:
            self.early[found[0]] = found[1]
            passed.append(found[0])
        return found[1] if found else None, passed


def _paired(files: list[_File]) -> Iterator[dict[_File, _Unit]]:
    """In the order of the first file. A unit that it lacks stays where its own file has it."""

    def gather(rank: int, key: object, unit: _Unit) -> Iterator[dict[_File, _Unit]]:
        group = {files[rank]: unit}
        for at, file in enumerate(files[rank + 1 :], rank + 1):
            found, passed = file.take(key)
            for other in passed:
                if other in file.early and not any(one.has(other) for one in files[:at]):
                    yield from gather(at, other, file.early.pop(other))
            if found:
                group[file] = found
        if isinstance(key, int) and len(group) < len(files):
            raise CorpusError(
                f"{files[rank].path}, line {unit[0].start}: this sentence has no sent_id, and no "
                "counterpart in its place in every other file. Add ids, or use --documents."
            )
        yield group

    for rank, file in enumerate(files):
        for key in list(file.early):
            yield from gather(rank, key, file.early.pop(key))
        while found := file.advance():
            yield from gather(rank, *found)


def read_conllu(sources: Sequence[Source], options: Options) -> Iterator[Part]:
    """Files in different languages translate each other; if a language repeats, those of a name."""
    langs = [_language(source, options) for source in sources]
    sets: dict[object, list[tuple[Source, str]]] = {}
    for source, lang in zip(sources, langs, strict=True):
        words = re.split(r"[\W_]+", ".".join(labels(source.path)))
        name = tuple(word for word in words if common_language(word) != lang and word != lang)
        sets.setdefault(name if len(set(langs)) < len(langs) else (), []).append((source, lang))
    for found in sets.values():
        is_parallel = len({lang for _, lang in found}) == len(found)
        for own in [found] if is_parallel else ([one] for one in found):
            files = [_File(source.path, lang) for source, lang in own]
            yield from _parts(files, own[0][0].name, options)


def _parts(files: list[_File], name: str, options: Options) -> Iterator[Part]:
    def side(file: _File, found: Iterator[Block] | _Unit) -> Iterator[Sentence]:
        return (sentence(block, file.path, options) for block in found)

    if options.documents and len(files) > 1:
        sides = {file.lang: side(file, blocks(file.path)) for file in files}
        before: Counter[str] = Counter()
        for passage in in_passages(sides, attrgetter("text")):
            yield whole_part(
                {lang: passage.get(lang, []) for lang in sides},
                Origin(name, "conllu", before=dict(before)),
            )
            before.update({lang: len(own) for lang, own in passage.items()})
        return
    sizes: Counter[int] = Counter()
    last_lengths: deque[list[int]] = deque(maxlen=_ENOUGH_PAIRS)

    def groups() -> Iterator[tuple[tuple[int, str], Group]]:
        document = 0, name
        for units in _paired(files):
            comments = next(iter(units.values()))[0].comments
            if "newdoc" in comments and files[0] in units:
                document = document[0] + 1, name
            document = document[0], comments.get("newdoc id") or document[1]
            sizes[len(units)] += 1
            if len(units) == len(files):
                last_lengths.append([sum(len(b.lines) for b in one) for one in units.values()])
            yield document, Group({file.lang: [*side(file, one)] for file, one in units.items()})

    order = [file.lang for file in files]
    for (_, title), own in groupby(groups(), itemgetter(0)):
        yield from document_parts(map(itemgetter(1), own), Origin(title, "conllu"), order)
    paths = ", ".join(str(file.path) for file in files)
    if len(files) > 1 and sizes.keys() == {1}:
        raise CorpusError(
            f"{paths} share no sent_id, so their sentences cannot be paired. If they translate "
            "each other, add --documents."
        )
    if unpaired := sizes.total() - sizes[len(files)]:
        if _are_unrelated(last_lengths):
            raise CorpusError(
                f"{paths} have different sent_ids, and the sentences that share one are unlike in "
                "length. If a parser split and numbered each file on its own, add --documents."
            )
        options.notes.append(f"{unpaired:,} sent_ids are not in all of {paths}.")


def _are_unrelated(lengths: Sequence[list[int]]) -> bool:
    """The lengths of translations correlate at about 0.9, and those of shifted sentences at 0."""
    if len(lengths) < _ENOUGH_PAIRS:
        return False
    first, *others = zip(*lengths, strict=True)
    try:
        return any(correlation(first, other) < 0.4 for other in others)
    except StatisticsError:  # all have one length
        return False


def _language(source: Source, options: Options) -> str:
    """As the user or the file names it, or UD's file name does, or its function words tell."""
    if source.langs:
        return source.langs[0]
    path, sample = source.path, list(islice(blocks(source.path), 200))
    if sample and (name := sample[0].comments.get("lang")):
        return language_at(name, f"{path}, line {sample[0].start}")
    prefix, _, rest = source.name.partition("_")
    if rest and "-ud-" in rest:
        return language_at(prefix, str(path))
    words = [word[0] for block in sample for word in sentence(block, path, Options()).words or ()]
    if rest and (lang := common_language(prefix)):
        return lang
    if not (lang := guess_language(words)):
        raise CorpusError(f"Cannot tell the language of {path}. Name it, as in en={path}.")
    options.notes.append(f"{path} was read as {lang}. To say otherwise, write it={path}.")
    return lang


readers.register("conllu", func=JointReader(read_conllu))
