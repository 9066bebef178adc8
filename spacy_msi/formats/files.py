"""Opening inputs, and writing outputs all at once or not at all."""

import gzip
import io
import secrets
import zlib
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from ..errors import CorpusError


@dataclass(frozen=True)
class Source:
    """An input file, and the languages that the user named for it."""

    path: Path
    langs: tuple[str, ...] = ()
    in_folder: bool = False


@dataclass
class Options:
    """How to read. Readers add to `notes` whatever the user should know afterwards."""

    tokenized: bool = False
    documents: bool = False
    one_based: bool = False
    notes: list[str] = field(default_factory=list)


def unzipped(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def extension(path: Path) -> str:
    """The extension that gives the format: "xml" for corpus.XML.gz."""
    return unzipped(path).suffix.lower().removeprefix(".")


def read_bytes(path: Path) -> bytes:
    data = path.read_bytes()
    try:
        return data if unzipped(path) == path else gzip.decompress(data)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise CorpusError(
            f"{path} is not a whole gzip file ({error}). Compress it again."
        ) from None


def read_lines(path: Path) -> list[str]:
    """The lines of a UTF-8 file. Only LF, CRLF and CR end a line."""
    data = read_bytes(path)
    try:
        text = data.decode("utf-8-sig")
        fault = data.find(b"\0")  # UTF-16 without a BOM would pass for UTF-8
    except UnicodeDecodeError as error:
        text, fault = "", error.start
    if fault >= 0:
        line = data.count(b"\n", 0, fault) + 1
        raise CorpusError(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.")
    return [line.removesuffix("\n") for line in io.StringIO(text, newline=None)]


class Output:
    """The files of one result. Each takes its name only when all have been written."""

    def __init__(self, path: Path, inputs: Collection[Path] = ()) -> None:
        self.path = path
        self.written: list[Path] = []
        self.notes: list[str] = []  # what the format could not hold
        self._inputs = inputs
        self._parts: list[Path] = []
        self._check(path)

    def _check(self, path: Path) -> None:
        if path.is_dir():
            raise CorpusError(f"The output {path} is a folder. Give a file name, such as out.xml.")
        if path.exists() and any(path.samefile(one) for one in self._inputs):
            raise CorpusError(f"The output {path} would overwrite an input. Give it another name.")

    @contextmanager
    def open(self, label: str = "") -> Iterator[IO[bytes]]:
        """A file to write. The label "en-it" turns out.pharaoh into out.en-it.pharaoh."""
        plain = unzipped(self.path)
        tail = self.path.name.removeprefix(plain.stem)
        path = self.path.with_name(f"{plain.stem}.{label}{tail}") if label else self.path
        self._check(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        part = path.resolve().with_name(f".{secrets.token_hex(8)}.part")
        with ExitStack() as stack:
            file: Any = stack.enter_context(part.open("xb"))
            self._parts.append(part)
            self.written.append(path)
            if plain != self.path:
                file = stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0))
            yield file

    def __enter__(self) -> "Output":
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            for part, path in zip(self._parts, self.written, strict=True) if not failure else ():
                if path.exists():
                    part.chmod(path.stat().st_mode)
                part.replace(path.resolve())
        finally:
            for part in self._parts:
                part.unlink(missing_ok=True)
