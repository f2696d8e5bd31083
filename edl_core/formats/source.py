"""A user's file as a stream of text, with a record of what went wrong while reading it."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO, Self

from xopen import xopen

from edl_core.errors import InputError
from edl_core.formats.encodings import encoding_of, is_unicode
from edl_core.progress import Progress, quiet

MAX_FILE_BYTES = 2_000_000_000
"""After unpacking. The sources of a knowledge base have no limit."""
MAX_LINE_CHARACTERS = 30_000_000
MAX_DOCUMENT_CHARACTERS = 1_000_000
COMPRESSED = (".gz", ".bz2", ".xz")
HEAD_BYTES = 4_000_000
"""The encoding is guessed from this much."""
HEAD_CHARACTERS = 200_000
"""The format is guessed from this much."""
_UNREADABLE = (OSError, EOFError, UnicodeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError)


class Problems(list[str]):
    """The first thousand, with a count of all, so that a file of nothing but faults cannot fill the memory."""

    total = 0

    def add(self, problem: str) -> None:
        self.total += 1
        if len(self) < 1000:
            self.append(problem)


@dataclass
class Report:
    errors: Problems = field(default_factory=Problems)
    """Records that were left out. Readers carry on after one, and the caller decides what it means."""
    notes: Problems = field(default_factory=Problems)
    """Repairs and guesses, with nothing lost."""
    legacy_encodings: set[str] = field(default_factory=set)
    """Those that files were read in."""

    def listed(self, most: int = 100) -> list[str]:
        """The first of the errors and notes, with a count of the rest."""
        shown = [*self.errors, *self.notes][:most]
        more = self.errors.total + self.notes.total - len(shown)
        return [*shown, f"... and {more:,} more."] if more else shown


@dataclass
class Source:
    name: str
    """What the user calls it. In a folder or a zip file, its path there."""
    opener: Callable[[], IO[bytes]]
    size: int
    report: Report = field(default_factory=Report)
    limit: int | None = MAX_FILE_BYTES
    progress: Progress = quiet
    chosen_encoding: str = ""
    """What to read it in if it is not plainly Unicode. Without one, that is guessed."""
    _is_damaged: bool = False

    @classmethod
    def open(cls, path: Path, name: str | None = None) -> Self:
        return cls(name or str(path), lambda: path.open("rb"), path.stat().st_size)

    @property
    def stem(self) -> str:
        return bare_name(self.name).stem

    @property
    def extension(self) -> str:
        return bare_name(self.name).suffix.lower()

    @contextmanager
    def binary(self) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        """The file as it is stored, and unpacked."""
        try:
            with self.opener() as stored, xopen(stored, "rb", threads=0) as unpacked:
                yield stored, unpacked
        except _UNREADABLE as error:
            raise self.error(f"cannot be read ({getattr(error, 'strerror', None) or error}).") from error

    @cached_property
    def encoding(self) -> str:
        with self.binary() as (_, file):
            encoding = encoding_of(file.read(HEAD_BYTES), self.chosen_encoding)
        if encoding is None:
            raise self.error("is not a text file. Save it as plain text, JSONL, CoNLL, CSV or xlsx.")
        if not is_unicode(encoding):
            self.report.legacy_encodings.add(encoding)
            if not self.chosen_encoding:
                self.note(f"read as {encoding}, which is a guess. If its letters look wrong, choose its encoding.")
        return encoding

    @cached_property
    def head(self) -> str:
        with self.binary() as (_, file):
            return io.TextIOWrapper(file, self.encoding, "replace", newline="").read(HEAD_CHARACTERS)

    def pieces(self, longest: int = MAX_LINE_CHARACTERS) -> Iterator[tuple[int, str]]:
        """Numbered lines with their ends. One that is over `longest` comes in several pieces."""
        with self.binary() as (stored, file):
            text = io.TextIOWrapper(file, self.encoding, "replace", newline="")
            number, unchecked = 1, 0
            while piece := text.readline(longest):
                if "\0" in piece:
                    raise self.error("has a NUL character, which cannot be stored. Remove it.", number)
                if not self._is_damaged and "\ufffd" in piece:
                    self._is_damaged = True
                    self.note("damaged characters, from here on, are shown as \ufffd.", number)
                if (unchecked := unchecked + len(piece)) > HEAD_CHARACTERS:
                    unchecked = 0
                    self.progress(f"Reading {Path(self.name).name}"[:100], stored.tell() // 1000, self.size // 1000)
                    if self.limit and file.tell() > self.limit:
                        raise self.error(f"is over the limit of {self.limit // 10**6:,} MB when unpacked. Split it.")
                yield number, piece
                number += piece.endswith(("\n", "\r"))

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered lines. Unlike `str.splitlines`, only CR and LF end one."""
        for number, line in self.pieces(MAX_LINE_CHARACTERS + 2):
            if len(line := line.rstrip("\r\n")) > MAX_LINE_CHARACTERS:
                raise self.error(f"is over the limit of {MAX_LINE_CHARACTERS:,} characters a line.", number)
            yield number, line

    def whole(self, limit: int = MAX_DOCUMENT_CHARACTERS) -> str:
        """All of the text, for a file that is one document."""
        text = io.StringIO(newline="")
        for _, piece in self.pieces(limit + 1):
            text.write(piece)
            if text.tell() > limit:
                raise self.error(f"is over the limit of {limit:,} characters for a file of its kind. Split it.")
        return text.getvalue()

    def error(self, message: str, line: int | None = None) -> InputError:
        return InputError(message, self.name, line)

    def note(self, message: str, line: int | None = None) -> None:
        self.report.notes.add(str(self.error(message, line)))

    def refuse(self, message: str, line: int | None = None) -> None:
        self.report.errors.add(str(self.error(message, line)))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """One bad file does not stop the others."""
        try:
            yield
        except InputError as error:
            self.report.errors.add(str(error))


def bare_name(name: str) -> Path:
    """A file's name without its compression suffix."""
    path = Path(name)
    return path.with_suffix("") if path.suffix.lower() in COMPRESSED else path
