"""What the words around an English word say of its sense, as learned from SemCor.

A feature joins something in the context (the word before, the next noun's supersense, ...) with the
sense, its synset or its supersense. Its hash is the place of its weight in one table.
"""

import struct
import zlib
from functools import cache, partial

import numpy as np

from ..arrays import Array, changes, load_arrays, pick
from ..memo import Attached
from .closed_class import Kind, kind_of
from .store import POS, SENSE, SYNSET, Lexicon
from .text import Text
from .words import Word

TABLE_BITS = 24
WEIGHT_STEP = 0.025
_MIX = 0x9E3779B1
_CLASS_SALTS = np.array([[1], [2**20 + 1], [2**21 + 1]])
_CHUNK = 2048
_ROW, _NO_SUPERSENSE = struct.Struct("4I"), 99
_NO_WORD = _ROW.pack(0, 0, Kind.PUNCT, _NO_SUPERSENSE)
_FORM, _LEMMA, _KIND, _SUPERSENSE = range(4)

# The words that a context may speak of. Each is the so-manyth token of a class before the target
# (-) or after it (+). The last is the target itself.
_ANY, _NOUN, _VERB, _CLOSED, _CONTENT = range(5)
_NEIGHBOURS = {
    "before2": (_ANY, -2), "before": (_ANY, -1), "after": (_ANY, 1), "after2": (_ANY, 2),
    "subject": (_NOUN, -1), "object": (_NOUN, 1), "verb": (_VERB, -1), "closed": (_CLOSED, 1),
    **{f"content{step:+}": (_CONTENT, step) for step in (-4, -3, -2, -1, 1, 2, 3, 4)},
}  # fmt: skip
_KINDS = np.arange(len(Kind))
_IS_IN_CLASS = np.array(
    [
        _KINDS >= 0,
        (_KINDS == Kind.NOUN) | (_KINDS == Kind.NAME),
        _KINDS == Kind.VERB,
        _KINDS >= Kind.ADP,
        _KINDS <= Kind.NAME,
    ]
)
_CLASS, _STEP = np.array([*_NEIGHBOURS.values()]).T
_IS_AFTER = (_STEP > 0).astype(np.int64)
_SHIFT = _STEP - _IS_AFTER


def _context(
    field: int, name: str, factor: int = 1, other: tuple[int, str] | None = None
) -> list[int]:
    """One field of a neighbour times a factor, and perhaps another added to that."""
    first, second = (
        [*_NEIGHBOURS, "self"].index(b) * 4 + a for a, b in ((field, name), other or (field, name))
    )
    return [first, second, factor, other is not None]


_LOCAL = [
    _context(_FORM, "before"),
    _context(_FORM, "after"),
    _context(_KIND, "before"),
    _context(_KIND, "after"),
    _context(_KIND, "before", 16, (_KIND, "after")),
    _context(_KIND, "after", 16, (_KIND, "after2")),
    _context(_KIND, "before2", 16, (_KIND, "before")),
    _context(_SUPERSENSE, "subject"),
    _context(_SUPERSENSE, "object"),
    _context(_LEMMA, "content-1"),
    _context(_LEMMA, "content+1"),
    _context(_LEMMA, "object"),
    _context(_LEMMA, "verb"),
    _context(_FORM, "closed"),
    _context(_FORM, "after", _MIX, (_SUPERSENSE, "object")),
    _context(_FORM, "before2"),
    _context(_FORM, "after2"),
    _context(_FORM, "before", _MIX, (_FORM, "after")),
    _context(_FORM, "before2", _MIX, (_FORM, "before")),
    _context(_FORM, "after", _MIX, (_FORM, "after2")),
    _context(_FORM, "self"),
    _context(_LEMMA, "subject"),
]
_BAG = [_context(_LEMMA, name) for name in _NEIGHBOURS if name.startswith("content")]
_FIRST, _SECOND = np.array(_LOCAL + _BAG).T[:2]
_FACTOR, _HAS_SECOND = np.array(_LOCAL + _BAG, np.uint32).T[2:]
_SALTS = (np.minimum(np.arange(len(_FIRST)), len(_LOCAL)).astype(np.uint32) + 1) * np.uint32(_MIX)
# Every context is joined with the sense, and the first ones with the synset and the supersense too.
_WIDTHS = [len(_FIRST), 15, 15]
_JOINED = np.concatenate([np.arange(width) for width in _WIDTHS])
_IN_SUM = np.eye(3, dtype=np.float32).repeat(_WIDTHS, 0)
_DESCRIPTIONS = Attached[bytes]("description")


def _describe(lexicon: Lexicon, word: Word) -> bytes:
    """Form, lemma, class and supersense. The class ignores tags, so bare text fares alike."""
    kind, first = int(word.kind), next(SENSE.iter_unpack(word.table), None)
    if word.meanings:
        kind = kind_of(word.meanings)
    elif any(word.pos_counts):
        kind = word.pos_counts.index(max(word.pos_counts))
    elif kind < Kind.NUM:
        kind = first[POS] if first else Kind.NAME
    supersense = lexicon.supersense[first[SYNSET]] if first else _NO_SUPERSENSE
    form, lemma = zlib.crc32(word.form.encode()), zlib.crc32(word.lemma.lower().encode())
    return _ROW.pack(form, lemma, kind, supersense)


def contexts(text: Text, targets: Array) -> Array:
    """A row of hashes for each of the `targets`."""
    found = _DESCRIPTIONS.get(text.words, partial(map, partial(_describe, text.lexicon)))
    table = np.frombuffer(b"".join([*found, _NO_WORD]), np.uint32).reshape(-1, 4)
    size, first = len(text.tokens), text.heads[targets]
    # The tokens of each class in turn, between two of no class.
    is_in = _IS_IN_CLASS.take(table[:, _KIND][text.tokens], 1)
    places = np.concatenate([(-1,), is_in.ravel().nonzero()[0], (is_in.size,)])
    before = np.concatenate([(1,), is_in.ravel()]).cumsum()
    ends = np.array([first, text.members[text.member_starts[targets + 1] - 1] + 1]).T
    starts = _CLASS * size
    near = places.take(before[ends.take(_IS_AFTER, 1) + starts] + _SHIFT, mode="clip") - starts
    # Past either end, a neighbour is in another class's tokens. It then counts as in no sentence.
    near = np.minimum(near.view(np.uint64), size).view(np.int64)
    sentence = pick(text.sentence, near, -1)
    words = np.where(
        sentence == text.sentence[first][:, None], text.tokens.take(near, mode="clip"), -1
    )
    words = np.concatenate([words, text.targets[targets][:, None]], 1)
    fields = table.take(words, 0).reshape(len(words), 4 * words.shape[1])
    return _scramble(
        fields.take(_FIRST, 1) * _FACTOR + fields.take(_SECOND, 1) * _HAS_SECOND + _SALTS
    )


def _scramble(values: Array) -> Array:
    """It overwrites the 32-bit `values`."""
    values *= 0x85EBCA6B
    values ^= values >> 15
    values *= 0xC2B2AE35
    values ^= values >> 13
    return values


def sense_hashes(lexicon: Lexicon, senses: Array, synsets: Array) -> Array:
    """For each candidate: of its sense (a row of the wordnet), its synset and its supersense."""
    classes = np.array([senses, synsets, lexicon.supersense[synsets]], np.int64) + _CLASS_SALTS
    return _scramble(classes.astype(np.uint32)).T


def slots(context: Array, hashes: Array) -> Array:
    """The places of each candidate's weights."""
    places = context.take(_JOINED, 1)
    places ^= hashes.repeat(_WIDTHS, 1)
    places >>= 32 - TABLE_BITS
    return places


def collocation_scores(text: Text, targets: Array, hashes: Array) -> Array:
    """Three log odds for each candidate. `targets` is sorted."""
    is_new = changes(targets)
    context, at = contexts(text, targets[is_new]), is_new.cumsum() - 1
    weights, scores = _weights(text.lexicon), np.empty((len(targets), 3))
    for start in range(0, len(targets), _CHUNK):
        part = slice(start, start + _CHUNK)
        found = weights.take(slots(context.take(at[part], 0), hashes[part]))
        scores[part] = found.astype(np.float32).dot(_IN_SUM)
    return scores.T * WEIGHT_STEP


@cache
def _weights(lexicon: Lexicon) -> Array:
    arrays = load_arrays(lexicon.folder / "collocations.npz")
    table = np.zeros(2**TABLE_BITS, np.int8)
    table[arrays["gaps"].cumsum()] = arrays["weights"]
    return table
