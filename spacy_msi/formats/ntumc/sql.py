"""SQLite: temporary databases, and its errors in a user's terms."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ...errors import CorpusError

_PASSING = {"FULL": errno.ENOSPC, "IOERR": errno.EIO, "BUSY": errno.EBUSY}


@contextmanager
def _passing(where: object, remedy: str = "") -> Iterator[None]:
    """Some errors are no fault of the input, and may be gone at the next try."""
    try:
        yield
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
        if name in _PASSING:
            raise OSError(_PASSING[name], f"{error}{remedy}", str(where)) from None
        raise


@contextmanager
def explained(path: Path, remedy: str) -> Iterator[None]:
    try:
        with _passing(path):
            yield
    # SQLite reports some damaged files as a lack of memory.
    except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
        raise CorpusError(f"{path}: {str(error)[:200] or 'it is damaged'}. {remedy}") from None


@contextmanager
def temporary_database() -> Iterator[sqlite3.Connection]:
    """It stays in memory while it is small, and leaves no file behind."""
    # A generator may be drawn from another thread than the one that began it.
    connection = sqlite3.connect("", check_same_thread=False)
    with closing(connection), _passing("the temporary folder", " (TMPDIR can name another)"):
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -32768")
        yield connection
