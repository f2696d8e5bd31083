"""The table of formats that are written, and writing one whole."""

import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple, TextIO
from zipfile import ZipFile

from xopen import xopen

from edl_core.errors import EdlError
from edl_core.files import whole_file
from edl_core.formats import brat, conll, dragonfly, jsonl, lorelei, spreadsheet, tac, tokens
from edl_core.formats.folder import output_folder, text_member
from edl_core.formats.ids import Likeness, file_likeness, table_likeness
from edl_core.formats.source import bare_name
from edl_core.formats.written import Written
from edl_core.text import Document
from edl_core.text.stretches import reviewed_sentences


class Writer(NamedTuple):
    title: str
    extension: str
    """Empty for a format with several files, whose `write` takes an `AddFile` in place of a file."""
    write: Callable[[Iterable[Document], Any], Written]
    purpose: str
    needs_complete: bool = False
    """It leaves out a document with unreviewed sentences."""
    needs_names: bool = False
    """It has only rows of names, so a document with none leaves no trace in it."""
    likeness: Likeness | None = None
    """For a format that cannot hold every id as it is."""


def _write_names(documents: Iterable[Document], out: TextIO) -> Written:
    written = Written()

    def counted() -> Iterator[Document]:
        for document in documents:
            if document.mentions:
                written.add_document(len(reviewed_sentences(document)), document.mentions, with_links=True)
                yield document

    spreadsheet.write_names(counted(), out)
    return written


WRITERS = {
    "jsonl": Writer("JSONL", ".jsonl", jsonl.write, "Everything: text, nested names, links, and what was reviewed."),
    "conll": Writer("CoNLL", ".conll", conll.write, "A word and an IOB2 tag on each line. No links or nested names."),
    "tokens": Writer("Hugging Face JSONL", ".jsonl", tokens.write, "Tokens and tags, a sentence a line, for datasets."),
    "tac": Writer(
        "TAC tab",
        ".tab",
        tac.write,
        "Offsets and links, for scorers.",
        needs_complete=True,
        needs_names=True,
        likeness=table_likeness,
    ),
    "ltf": Writer(
        "LTF with LAF",
        "",
        lorelei.write,
        "LORELEI's XML, with the raw text. No links.",
        needs_complete=True,
        likeness=table_likeness,
    ),
    "brat": Writer(
        "brat",
        "",
        brat.write,
        "Text files with standoff annotations and links.",
        needs_complete=True,
        likeness=file_likeness,
    ),
    "dragonfly": Writer(
        "Dragonfly", "", dragonfly.write, "Documents and .anno files. No links or nested names.", likeness=file_likeness
    ),
    "names": Writer("Names as CSV", ".csv", _write_names, "Each name with its translation and link.", needs_names=True),
}
_BY_EXTENSION = {
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
    **dict.fromkeys([".conll", ".iob", ".iob2", ".bio", ".txt", ".tsv"], "conll"),
    **{".tab": "tac", ".csv": "names"},
}


def format_to_write(path: Path) -> str:
    if format := _BY_EXTENSION.get(bare_name(path.name).suffix.lower()):
        return format
    raise EdlError(f"{path}: end the name in .jsonl, .conll, .tab or .csv, or name the format with --to.")


def write_documents(documents: Iterable[Document], path: Path, format: str | None = None) -> list[str]:
    """Write a file, or else a folder or zip of them, and return notes on what the format could not hold."""
    return write_path(documents, path, format or format_to_write(path)).notes()


def write_path(documents: Iterable[Document], path: Path, format: str) -> Written:
    writer = WRITERS[format]
    with output(path) if writer.extension else output_folder(path) as out:
        return writer.write(documents, out)


def write_into(archive: ZipFile, documents: Iterable[Document], name: str, format: str) -> Written:
    """As a file of that name in a zip file, or as a folder. If no document is written, neither is made."""
    writer = WRITERS[format]
    if not writer.extension:
        return writer.write(documents, lambda path, text: archive.writestr(f"{name}/{path}".lstrip("/"), text))
    # A member cannot be taken out of a zip file again, so it waits beside it until it is known to hold something.
    folder = Path(archive.filename).parent if archive.filename else None
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="", dir=folder) as scratch:
        written = writer.write(documents, scratch)
        if written.documents:
            scratch.seek(0)
            with text_member(archive, name + writer.extension) as member:
                shutil.copyfileobj(scratch, member)
    return written


@contextmanager
def output(path: Path) -> Iterator[TextIO]:
    """A UTF-8 file, compressed if its name says so, that appears only when it is complete."""
    is_stream = path.is_char_device() or path.is_fifo() or path.is_symlink()  # such as /dev/stdout
    with (
        nullcontext(path) if is_stream else whole_file(path) as target,
        xopen(target, "wt", encoding="utf-8", newline="", threads=0) as out,
    ):
        yield out
