"""Bytes that wait on disk for their place in a file."""

import gzip
import shutil
from collections.abc import Iterator
from typing import IO

_BLOCK = 2**20
# Level 6 takes twice the time, for files that are a sixth smaller.
GZIP_LEVEL = 3


class Spool:
    """Gzip files may follow each other, so what waits for one is packed as it comes."""

    def __init__(self, file: IO[bytes], is_zipped: bool) -> None:
        self._file, self._is_zipped = file, is_zipped
        self._pending = bytearray()

    def __bool__(self) -> bool:
        return bool(self._pending or self._file.tell())

    def write(self, data: bytes | bytearray) -> None:
        self._pending += data
        if len(self._pending) >= _BLOCK:
            self.flush()

    def flush(self) -> None:
        data, self._pending = self._pending, bytearray()
        if data:
            self._file.write(gzip.compress(data, GZIP_LEVEL, mtime=0) if self._is_zipped else data)

    def move_to(self, other: "Spool") -> None:
        """Empty this one at the end of another, which is packed alike."""
        if self._file.tell():
            other.flush()
            self._file.seek(0)
            shutil.copyfileobj(self._file, other._file, _BLOCK)
            self._file.seek(0)
            self._file.truncate()
        other.write(self._pending)
        self._pending = bytearray()

    def blocks(self) -> Iterator[bytes]:
        self.flush()
        self._file.seek(0)
        file = gzip.GzipFile(fileobj=self._file, mode="rb") if self._is_zipped else self._file
        return iter(lambda: file.read(_BLOCK), b"")
