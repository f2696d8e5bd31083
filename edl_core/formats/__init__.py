"""File readers and writers. Inclusive ends and BIO files exist only in here."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TextIO

from xopen import xopen

from edl_core.errors import EdlError, InputError
from edl_core.files import whole_file
from edl_core.formats import conll, jsonl, plain, tac
from edl_core.formats.lexicon import Entry, read_lexicon
from edl_core.formats.source import Source, bare_name
from edl_core.text import Document

__all__ = [
    "READERS",
    "WRITERS",
    "Entry",
    "Source",
    "detect",
    "format_to_write",
    "output",
    "read_documents",
    "read_lexicon",
    "write_documents",
]

READERS: dict[str, Callable[[Source], Iterator[Document]]] = {
    "text": plain.read,
    "jsonl": jsonl.read,
    "conll": conll.read,
    "tac": tac.read,
}
WRITERS: dict[str, Callable[[Iterable[Document], TextIO], list[str]]] = {
    "jsonl": jsonl.write,
    "conll": conll.write,
    "tac": tac.write,
}
_BY_EXTENSION = dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl") | dict.fromkeys(
    [".conll", ".iob", ".iob2", ".bio", ".bmes", ".bioes"], "conll"
)
_WRITTEN_AS = _BY_EXTENSION | {".txt": "conll", ".tsv": "conll", ".tab": "tac"}


def detect(source: Source) -> str:
    """A file's format, by its extension or, where that could mean several, by its content."""
    extension = bare_name(source.name).suffix.lower()
    if extension in _BY_EXTENSION:
        return _BY_EXTENSION[extension]
    if source.text.lstrip().startswith('{"'):
        return "jsonl"
    if tac.looks_like(source) or (extension == ".tab" and not source.text.strip()):
        return "tac"
    if conll.looks_like(source):
        return "conll"
    if extension in (".tsv", ".tab", ".csv", ".xml", ".html", ".rtf"):
        raise InputError(
            "is not plain text, JSONL or CoNLL. If it is a word list, give it as a lexicon.", source.name, 1
        )
    return "text"


def read_documents(source: Source, format: str | None = None) -> Iterator[Document]:
    """The good documents of a file. The bad ones are named in `source.errors`."""
    return READERS[format or detect(source)](source)


def format_to_write(path: Path) -> str:
    if format := _WRITTEN_AS.get(bare_name(path.name).suffix.lower()):
        return format
    raise EdlError(f"{path}: end the name in .jsonl, .conll or .tab, or name the format with --to.")


def write_documents(documents: Iterable[Document], path: Path, format: str | None = None) -> list[str]:
    """Write a file whole, and return notes on what its format could not hold."""
    write = WRITERS[format or format_to_write(path)]
    with output(path) as out:
        return write(documents, out)


@contextmanager
def output(path: Path) -> Iterator[TextIO]:
    """A UTF-8 file, compressed if its name says so, that appears only when it is complete."""
    is_stream = path.is_char_device() or path.is_fifo() or path.is_symlink()  # such as /dev/stdout
    with (
        nullcontext(path) if is_stream else whole_file(path) as target,
        xopen(target, "wt", encoding="utf-8", newline="", threads=0) as out,
    ):
        yield out
