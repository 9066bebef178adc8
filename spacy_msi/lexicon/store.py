"""The compiled lexicon: one file of synsets, one of counts and one per language."""

import struct
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays import Array, load_arrays, offsets, ranges, unpack_strings
from ..errors import LanguageError, MsiError
from .entries import DERIVED as DERIVED
from .entries import MAIN, entries
from .entries import OTHER as OTHER
from .entries import WIKTIONARY as WIKTIONARY
from .languages import UNSPACED, language_code
from .own import OwnWordnet, WordnetFile
from .spelling import lookup_key, normalise

DATA = Path(__file__).parent / "data"
POS_LETTERS = "nvar"
UPOS_OF_LETTER = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}

# Columns of a table of senses, which has one row per lemma-synset pair. SOURCE has the bits of
# `entries`. ROW numbers the bundled senses in order, and a user's own after them.
SYNSET, POS, SOURCE, RANK, COUNT, LEMMA, ROW = range(7)
NO_SENSES = np.zeros((0, 7), np.int32)
SENSE = struct.Struct("7i")  # a row of one
Row = tuple[int, ...]


class Wordnet:
    """The lemmas of one language. Without `arrays` it knows no word."""

    def __init__(self, lang: str, lexicon: "Lexicon", arrays: dict[str, Array] | None) -> None:
        self.lang = lang
        self.separator = "" if lang in UNSPACED else " "
        self.keys: list[str] = []
        self.spellings: list[str] = []  # by ROW: each sense's lemma as its wordnet writes it
        self.forms: dict[str, list[str]] = {}  # the lemmas of forms that a user's wordnet lists
        self.arrays, senses = arrays or {}, NO_SENSES
        if arrays:
            self.keys = unpack_strings(arrays["keys"])
            synsets = arrays["synsets"]
            # English counts are per lemma. The other languages borrow those of the whole synset.
            counts = lexicon.semcor["senses"] if lang == "en" else lexicon.counts[synsets]
            lemmas = np.arange(len(self.keys)).repeat(arrays["sizes"])
            columns = [synsets, lexicon.pos[synsets], arrays["sources"], arrays["ranks"]]
            columns += [counts, lemmas, np.arange(len(synsets))]
            senses = np.stack(columns, axis=1, dtype=np.int32)
            # A spelling is stored only where it differs from the key.
            written = np.array(unpack_strings(arrays["spellings"]), object)
            keys = np.array(self.keys, object)[lemmas]
            self.spellings = np.where(written.astype(bool), written, keys).tolist()
        self._index(senses, lexicon)

    def _index(self, senses: Array, lexicon: "Lexicon") -> None:
        self.senses = senses = np.ascontiguousarray(senses)
        self.synset_sizes = np.bincount(senses[:, SYNSET], minlength=len(lexicon.ids))
        # Views, since a few items of one come several times as fast as those of an array.
        self._table = senses.reshape(-1).view(np.uint8).data
        self._starts = offsets(np.bincount(senses[:, LEMMA]) * SENSE.size).data

    def add(self, own: Sequence[OwnWordnet], lexicon: "Lexicon") -> None:
        """Take in a user's senses. Those that were there keep their row, rank and count."""
        parts, senses = [one.unpack() for one in own], self.senses
        keys = [self.keys[lemma] for lemma in senses[:, LEMMA].tolist()]
        sources = (senses[:, SOURCE] * (not any(one.replaces for one in own))).tolist()
        synsets, added = senses[:, SYNSET].tolist(), []
        given = ((lexicon.known(one), lemma, MAIN) for part in parts for one, lemma in part.senses)
        for key, synset, spelling, source in entries(self.lang, given):
            rows = range(bisect_left(keys, key), bisect_right(keys, key))
            same = [row for row in rows if synsets[row] == synset]
            for row in same:
                sources[row] |= source
            if not same:
                added.append((key, synset))
                sources.append(source)
                self.spellings.append(spelling)
        new = np.zeros((len(added), ROW + 1), np.int32)
        new[:, SYNSET] = [synset for _, synset in added]
        new[:, POS], new[:, ROW] = lexicon.pos[new[:, SYNSET]], np.arange(len(new)) + len(senses)
        new[:, COUNT] = lexicon.counts[new[:, SYNSET]] * (self.lang != "en")
        senses = np.concatenate([senses, new])
        senses[:, SOURCE] = sources
        self._index(self._sorted(senses, keys + [key for key, _ in added]), lexicon)
        for form, lemma in (pair for part in parts for pair in part.forms):
            self.forms.setdefault(normalise(form), []).append(normalise(lemma))

    def _sorted(self, senses: Array, keys: list[str]) -> Array:
        """The senses that have a source, in order of their keys."""
        keys = list(compress(keys, senses[:, SOURCE].tolist()))
        senses = senses[senses[:, SOURCE] > 0]
        self.keys = sorted(dict.fromkeys(keys))
        numbers = {key: at for at, key in enumerate(self.keys)}
        senses[:, LEMMA] = [numbers[key] for key in keys]
        within = (ROW, POS) if self.lang == "en" else (SYNSET,)
        senses = senses[np.lexsort(senses[:, [*within, LEMMA]].T)]
        if self.lang == "en":
            # A new sense, which has no rank yet, comes after the lemma's others of its POS.
            groups = senses[:, LEMMA] * 4 + senses[:, POS]
            places = np.arange(len(senses)) - groups.searchsorted(groups) + 1
            senses[:, RANK] = np.where(senses[:, RANK], senses[:, RANK], places)
        return senses

    def rows(self, lemma: str) -> list[Row]:
        """The senses of a normalised lemma."""
        key = lookup_key(lemma)
        at = bisect_left(self.keys, key)
        if at == len(self.keys) or self.keys[at] != key:
            return []
        rows = [*SENSE.iter_unpack(self._table[self._starts[at] : self._starts[at + 1]])]
        if (key != lemma or (" " in key and self.lang == "en")) and len(rows) > 1:
            # "take-off" is the noun, though it shares its key with the verb "take off".
            return [row for row in rows if normalise(self.spellings[row[ROW]]) == lemma] or rows
        return rows

    def next_key(self, text: str) -> str:
        """The first key that is not before `text`, or ""."""
        at = bisect_left(self.keys, text)
        return self.keys[at] if at < len(self.keys) else ""

    def completions(self, prefix: str) -> list[str]:
        """The keys that start with `prefix`."""
        start = bisect_left(self.keys, prefix)
        if start == len(self.keys) or not self.keys[start].startswith(prefix):
            return []
        return self.keys[start : bisect_left(self.keys, prefix + "\U0010ffff", start)]


class Lexicon:
    """WordNet 3.0 and the wordnets linked to it.

    Arrays hold a synset as its index in `ids`; the methods that take strings use the ids.

    >>> lexicon = load_lexicon()
    >>> sorted(set(lexicon.synsets("bank", "en")) & set(lexicon.synsets("riva", "it")))
    ['09213565-n']
    """

    def __init__(self, folder: Path, wordnets: Sequence[WordnetFile | OwnWordnet] = ()) -> None:
        if not (folder / "synsets.npz").is_file():
            raise MsiError(
                f"{folder} holds no lexicon. Build one with `spacy-msi prepare lexicon`."
            )
        self.folder = folder
        base = _load(folder, ()) if wordnets else None
        self._core: dict[str, Array] = base._core if base else load_arrays(folder / "synsets.npz")
        self.semcor: dict[str, Array] = base.semcor if base else load_arrays(folder / "semcor.npz")
        self.ids: list[str] = base.ids if base else unpack_strings(self._core["ids"])
        self.pos: Array = self._core["pos"]
        self.supersense: Array = self._core["supersense"]
        self.is_name: Array = self._core["is_name"]
        self.spread: Array = self._core["spread"]  # how many wordnets, and Wiktionaries, have it
        self.best_rank: Array = self._core["best_rank"]  # the lowest of its English sense numbers
        self.degree: Array = self._core["degree"]
        self.counts: Array = self.semcor["synsets"]
        self._given = wordnets
        self._wordnets: dict[str, Wordnet] = {}

    def __reduce__(self) -> tuple[object, ...]:
        # A user's wordnets travel along, compressed: a worker may not see their files.
        return _unpickle, (None if self.folder == DATA else str(self.folder), self.saved())

    @cached_property
    def own(self) -> list[OwnWordnet]:
        """The user's wordnets. Files are read at first use: a saved pipeline brings its copy."""
        return [one for one in self._read if one.lang]

    @cached_property
    def _read(self) -> list[OwnWordnet]:
        found: list[OwnWordnet] = []
        for one in self._given:
            found += one.read() if isinstance(one, WordnetFile) else [one]
        return found

    def saved(self) -> list[dict[str, Any]]:
        """The user's wordnets, as msgpack can hold them."""
        return [one.saved() for one in self._read]

    def with_saved(self, saved: Iterable[dict[str, Any]]) -> "Lexicon":
        """This lexicon with `saved` wordnets, in place of those of the same names."""
        copies = tuple(map(OwnWordnet.restore, saved))
        names = {one.name for one in copies}
        return _load(self.folder, (*copies, *(one for one in self._given if one.name not in names)))

    @cached_property
    def languages(self) -> list[str]:
        return sorted({*self._bundled, *(one.lang for one in self.own)})

    @cached_property
    def _bundled(self) -> set[str]:
        return {path.stem for path in self.folder.glob("??.npz")}

    def require(self, lang: str) -> None:
        """Raise unless the language has a wordnet."""
        if lang not in self.languages:
            raise LanguageError(
                f"There is no wordnet for {lang!r}, so its words can be aligned but get no senses. "
                "Give one of your own (--wordnet FILE), or use only these languages: "
                f"{', '.join(self.languages)}."
            )

    def wordnet(self, lang: str) -> Wordnet:
        """The wordnet for a `language_code`; an empty one where there is none."""
        if lang not in self._wordnets:
            arrays = load_arrays(self.folder / f"{lang}.npz") if lang in self._bundled else None
            wordnet = Wordnet(lang, self, arrays)
            if own := [one for one in self.own if one.lang == lang]:
                wordnet.add(own, self)
            self._wordnets[lang] = wordnet
        return self._wordnets[lang]

    def index(self, synset: str) -> int | None:
        """The index of an id, or None if WordNet 3.0 has no such synset."""
        synset = synset.replace("-s", "-a")
        at = bisect_left(self.ids, synset)
        return at if self.ids[at : at + 1] == [synset] else None

    def known(self, synset: str) -> int:
        """The index of an id that has to exist."""
        index = self.index(synset)
        if index is None:
            raise MsiError(f"{synset!r} is not a WordNet 3.0 synset. Ids look like 09213565-n.")
        return index

    def synsets(self, lemma: str, lang: str = "en", pos: str = POS_LETTERS) -> list[str]:
        """The synsets that the language's own wordnet lists for a lemma, in its order."""
        rows = self._listed(lang).rows(normalise(lemma))
        ids = (self.ids[row[SYNSET]] for row in rows if row[SOURCE] & MAIN)
        return [synset for synset in dict.fromkeys(ids) if synset[-1] in pos]

    def lemmas(self, synset: str, lang: str = "en") -> list[str]:
        """The lemmas that the language's own wordnet lists for a synset."""
        wordnet = self._listed(lang)
        return [wordnet.spellings[row] for row in self._rows(synset, wordnet)]

    def sense_keys(self, synset: str) -> list[str]:
        """The Princeton sense keys of a synset's English lemmas."""
        english = _load(self.folder, ()).wordnet("en")
        return [
            f"{english.spellings[row].lower().replace(' ', '_')}%{self._key_endings[row]}"
            for row in self._rows(synset, english)
        ]

    def related(self, synset: str, pointer: str) -> list[str]:
        """The synsets at the other end of a WordNet pointer, such as "@" for hypernyms."""
        _, rows = self._relation_rows(np.array([self.known(synset)]))
        rows = rows[self._core["pointer"][rows] == self._pointers.index(pointer)]
        return [self.ids[target] for target in self._core["target"][rows]]

    def neighbours(self, synsets: Array, pointers: str | None = None) -> tuple[Array, Array]:
        """Each relation of `synsets`, as a position in that array and the synset it leads to.

        `pointers` keeps only the relations with these symbols, which spaces separate.
        """
        owner, rows = self._relation_rows(synsets)
        if pointers is not None:
            wanted = np.array([symbol in pointers.split() for symbol in self._pointers])
            keep = wanted[self._core["pointer"][rows]]
            owner, rows = owner[keep], rows[keep]
        return owner, self._core["target"][rows]

    def _relation_rows(self, synsets: Array) -> tuple[Array, Array]:
        return ranges(self._relation_starts[synsets], self._relation_starts[synsets + 1])

    def _listed(self, lang: str) -> Wordnet:
        self.require(language_code(lang))
        return self.wordnet(language_code(lang))

    def _rows(self, synset: str, wordnet: Wordnet) -> list[int]:
        senses = wordnet.senses[wordnet.senses[:, SYNSET] == self.known(synset)]
        return senses[senses[:, SOURCE] & MAIN > 0, ROW].tolist()

    @cached_property
    def _relation_starts(self) -> Array:
        return offsets(self.degree)

    @cached_property
    def _pointers(self) -> list[str]:
        return unpack_strings(self._core["pointers"])

    @cached_property
    def _key_endings(self) -> list[str]:
        return unpack_strings(self.wordnet("en").arrays["key_endings"])


def load_lexicon(folder: str | Path | None = None, wordnets: Sequence[str | Path] = ()) -> Lexicon:
    """The bundled lexicon, or one that `spacy-msi prepare lexicon` wrote. Each loads once.

    `wordnets` are a user's own, each as `[replace:][LANG=]FILE`.
    """
    names = [wordnets] if isinstance(wordnets, str | Path) else wordnets
    return _load(Path(folder).resolve() if folder else DATA, tuple(map(WordnetFile.named, names)))


def _unpickle(folder: str | None, saved: list[dict[str, Any]]) -> Lexicon:
    return _load(Path(folder or DATA), tuple(map(OwnWordnet.restore, saved)))


_load = cache(Lexicon)
