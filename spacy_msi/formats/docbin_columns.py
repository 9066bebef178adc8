"""A DocBin file as columns on disk. spaCy's own class holds them all in memory.

The file is one compressed msgpack map. Each of its long values is bytes, or a list with an item
for each Doc.
"""

import pickle
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from srsly import msgpack

from ..errors import CorpusError
from ..reading import iter_blocks
from .spool import GZIP_LEVEL

BYTES = ("tokens", "spaces", "lengths")
LISTS = ("cats", "flags", "span_groups", "user_data")
_BLOCK = 2**16
_BINARY = {b"\xc4": 1, b"\xc5": 2, b"\xc6": 4}  # msgpack's marks, and the bytes of their lengths
# Repeated text packs far better than in other formats, since its strings stand only once.
_MOST_EXPANSION, _ALWAYS_EXPANDED = 200, 2**27


class _Inflated:
    """A file's content, for reading once."""

    def __init__(self, path: Path) -> None:
        self._path, self._blocks, self._inflater = path, iter_blocks(path), zlib.decompressobj()
        self._most = max(_MOST_EXPANSION * path.stat().st_size, _ALWAYS_EXPANDED)
        self._done = 0

    def read(self, size: int) -> bytes:
        data = b""
        while len(data) < size and not self._inflater.eof:
            packed = self._inflater.unconsumed_tail or next(self._blocks, b"")
            if not (more := self._inflater.decompress(packed, size - len(data))) and not packed:
                raise zlib.error
            data += more
        self._done += len(data)
        if self._done > self._most:
            raise CorpusError(
                f"{self._path} unpacks to over {self._most >> 20:,} MB, which is the limit for a "
                "DocBin of its size. Split it into a folder of smaller files."
            )
        return data


def split_columns(
    path: Path, files: Mapping[str, IO[bytes]], add_string: Callable[[str], object]
) -> dict[str, Any]:
    """Fills a file for each column, whose items `items` gives. Returns the short values."""
    content, found = _Inflated(path), {}
    unpacker = msgpack.Unpacker(content, read_size=_BLOCK, max_buffer_size=2**31 - 1, raw=False)
    for _ in range(unpacker.read_map_header()):
        if (name := unpacker.unpack()) in BYTES:
            size = int.from_bytes(unpacker.read_bytes(_BINARY[bytes(unpacker.read_bytes(1))]))
            for start in range(0, size, _BLOCK):
                files[name].write(unpacker.read_bytes(min(_BLOCK, size - start)))
        elif name in LISTS:
            for _ in range(unpacker.read_array_header()):
                pickle.dump(unpacker.unpack(), files[name])
        elif name == "strings":
            for _ in range(unpacker.read_array_header()):
                add_string(unpacker.unpack())
        else:
            found[name] = unpacker.unpack()
    content.read(1)  # checks the checksum
    for file in files.values():
        file.seek(0)
    return found


def items(file: IO[bytes], default: Any) -> Iterator[Any]:
    """Older DocBins lack some lists, so it never ends."""
    while True:
        try:
            yield pickle.load(file)
        except EOFError:
            yield default


def join_columns(
    values: Mapping[str, Any], files: Mapping[str, IO[bytes]], count: int, output: IO[bytes]
) -> None:
    """`files` has each column of `count` Docs: its bytes, or its items as msgpack."""
    deflater = zlib.compressobj(GZIP_LEVEL)
    for block in _packed(values, files, count):
        output.write(deflater.compress(block))
    output.write(deflater.flush())


def _packed(
    values: Mapping[str, Any], files: Mapping[str, IO[bytes]], count: int
) -> Iterable[bytes]:
    packer = msgpack.Packer(use_bin_type=True)
    yield packer.pack_map_header(len(values) + len(files))
    for name, value in values.items():
        yield packer.pack(name) + packer.pack(value)
    for name, file in files.items():
        head = (
            b"\xc6" + file.tell().to_bytes(4) if name in BYTES else packer.pack_array_header(count)
        )
        yield packer.pack(name) + head
        file.seek(0)
        while block := file.read(_BLOCK):
            yield block
