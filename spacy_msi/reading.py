"""Files as bytes and lines, whether or not they are gzipped."""

import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from .errors import CorpusError

LONGEST_LINE = 1_000_000
# What is held in memory as a whole may take this much, and only so much more than its gzip file.
LARGEST_WHOLE = 4 * 2**30
_MOST_EXPANSION, _ALWAYS_EXPANDED = 100, 2**21
_BLOCK = 2**16


def unzipped(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    opener: Any = open if unzipped(path) == path else gzip.open
    try:
        with opener(path, "rb") as file:
            yield file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise CorpusError(
            f"{path} is not a whole gzip file ({error}). Compress it again."
        ) from None


def iter_blocks(path: Path, whole: bool = False, guarded: bool = False) -> Iterator[bytes]:
    """A file's bytes in pieces. `whole` says that the caller keeps them all, which has limits.

    `guarded` says that it may keep many, so that a gzip file must not unpack without end.
    """
    size, done = path.stat().st_size, 0
    with open_bytes(path) as file:
        while block := file.read(_BLOCK):
            done += len(block)
            if whole and max(size, done) > LARGEST_WHOLE:
                raise CorpusError(
                    f"{path} is read as a whole, for which the limit is {LARGEST_WHOLE >> 30} GB. "
                    "Split it into a folder of smaller files."
                )
            # Against what has been read so far, so that the refusal comes at once.
            packed = done if unzipped(path) == path else os.lseek(file.fileno(), 0, os.SEEK_CUR)
            if (whole or guarded) and done > max(_MOST_EXPANSION * packed, _ALWAYS_EXPANDED):
                raise CorpusError(
                    f"{path} unpacks to over {_MOST_EXPANSION} times its size, which no corpus "
                    "does. If you trust it, unpack it yourself."
                )
            yield block


def read_bytes(path: Path) -> bytes:
    return b"".join(iter_blocks(path, whole=True))


def iter_lines(path: Path, longest: int = LONGEST_LINE) -> Iterator[str]:
    """The lines of a UTF-8 file. Only LF, CRLF and CR end a line."""
    with open_bytes(path) as data:
        file = io.TextIOWrapper(data, "utf-8-sig", "surrogateescape")
        for number, line in enumerate(iter(lambda: file.readline(longest + 1), ""), 1):
            line = line.removesuffix("\n")
            if len(line) > longest:
                raise CorpusError(
                    f"{path}, line {number}: it has over {longest:,} characters, which is the "
                    "limit. Break the text into sentences or paragraphs."
                )
            # UTF-16 without a BOM would pass for UTF-8, but for its zeros.
            is_wide = "\0" in line and 3 * line.count("\0") >= len(line)
            if is_wide or not (line.isascii() or is_unicode(line)):
                raise CorpusError(
                    f"{path}, line {number}: this is not UTF-8 text. Save the file as UTF-8."
                )
            yield line


def read_lines(path: Path) -> list[str]:
    return list(iter_lines(path))


def is_unicode(text: str) -> bool:
    """Whether a string is free of undecoded bytes and of halves of surrogate pairs."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True
