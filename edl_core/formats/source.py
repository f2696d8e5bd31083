"""A user's file as text, with a record of what went wrong while reading it."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import chardet
import regex
from xopen import xopen

from edl_core.errors import InputError

MAX_FILE_BYTES = 500_000_000
"""After unpacking."""
MAX_DOCUMENT_CHARACTERS = 1_000_000
COMPRESSED = (".gz", ".bz2", ".xz")

_LINE = regex.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")


@dataclass
class Source:
    name: str
    text: str
    errors: list[InputError] = field(default_factory=list)
    """Records that were left out. Readers carry on after one, and the caller decides what it means."""
    notes: list[str] = field(default_factory=list)
    """Repairs and guesses, with nothing lost."""

    @classmethod
    def open(cls, path: Path, name: str | None = None) -> "Source":
        """Read a file, compressed or not. `name` is what the user calls it, if not its path."""
        name = name or str(path)
        try:
            with xopen(path, "rb", threads=0) as file:
                data = file.read(MAX_FILE_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"cannot be read ({getattr(error, 'strerror', None) or error}).", name) from error
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"is over the limit of {MAX_FILE_BYTES // 10**6} MB. Split it.", name)
        guess = chardet.detect(
            data,
            max_bytes=len(data) + 1,
            prefer_superset=True,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            exclude_encodings=["hz", "utf-7"],
        )
        if guess["encoding"] is None:
            raise InputError("is not a text file. Save it as plain text, JSONL, CoNLL or TSV.", name)
        # UTF-8 with a few broken characters fits no encoding at all.
        encoding = guess["encoding"] if guess["confidence"] > 0.01 else "utf-8"
        source = cls(name, data.decode(encoding, errors="replace"))
        if not encoding.lower().startswith("utf") and not data.isascii():
            source.note(f"read as {encoding}. If its letters look wrong, save it as UTF-8 instead.")
        if damaged := source.text.count("\ufffd"):
            source.note(f"damaged characters are shown as \ufffd ({damaged} in all).", source._line_of("\ufffd"))
        if "\0" in source.text:
            raise InputError("has a NUL character, which cannot be stored. Remove it.", name, source._line_of("\0"))
        return source

    def _line_of(self, character: str) -> int:
        return self.text.count("\n", 0, self.text.index(character)) + 1

    @property
    def stem(self) -> str:
        return bare_name(self.name).stem

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered lines. Unlike `str.splitlines`, only CR and LF end one."""
        return enumerate((match.group(1) for match in _LINE.finditer(self.text)), start=1)

    def note(self, message: str, line: int | None = None) -> None:
        self.notes.append(str(InputError(message, self.name, line)))

    def refuse(self, message: str, line: int | None = None) -> None:
        self.errors.append(InputError(message, self.name, line))


def bare_name(name: str) -> Path:
    """A file's name without its compression suffix."""
    path = Path(name)
    return path.with_suffix("") if path.suffix.lower() in COMPRESSED else path
