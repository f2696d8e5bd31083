"""The options, and the reading, writing and reporting, that the commands share."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from edl_core import formats
from edl_core.errors import EdlError, InputError
from edl_core.formats import Entry, Source
from edl_core.kb import KnowledgeBase
from edl_core.pipeline.corpus import Corpus
from edl_core.text import Document, language_code

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
MAX_NOTES = 10

source_argument = click.argument("source", metavar="IN", type=FILE)
from_option = click.option("--from", "from_", type=click.Choice(list(formats.READERS)), help="IN's format.")
to_option = click.option("--to", type=click.Choice(list(formats.WRITERS)), help="OUT's format.")
out_option = click.option("--out", required=True, type=click.Path(path_type=Path), help="Where to write.")
lang_option = click.option(
    "--lang",
    default="",
    callback=lambda context, option, value: value and language_code(value),
    help="The language of documents that name none: an ISO 639 code or an English name.",
)
lexicon_option = click.option("--lexicon", "lexicons", multiple=True, type=FILE, help="A TSV lexicon; repeatable.")
kb_option = click.option("--kb", type=FOLDER, help="A knowledge base's folder.  [default: the starter KB]")
types_option = click.option(
    "--types",
    default="",
    callback=lambda context, option, value: value.replace(",", " ").split(),
    help="Only these types, such as PER,ORG,LOC.",
)


def say(messages: Sequence[object]) -> None:
    for message in messages[:MAX_NOTES]:
        click.echo(message, err=True)
    if len(messages) > MAX_NOTES:
        click.echo(f"... and {len(messages) - MAX_NOTES} more.", err=True)


def progress(stage: str, done: int, total: int) -> None:
    if sys.stderr.isatty():
        click.echo(f"\033[K{stage}{f' {done / total:.0%}' if total else ''}\r", err=True, nl=False)


def check(source: Source) -> None:
    """Report a file's repairs, and stop at its errors: a script must not go on with part of its input."""
    say(source.notes)
    if source.errors:
        say(source.errors[1:])
        raise source.errors[0]


def documents_in(path: Path, format: str | None = None, need_text: bool = True) -> list[Document]:
    source = Source.open(path)
    format = format or formats.detect(source)
    if need_text and format == "tac":
        raise InputError("is a TAC table, which has no text. It can only be scored.", source.name)
    documents = list(formats.read_documents(source, format))
    check(source)
    return documents


def lexicon_in(paths: Iterable[Path]) -> list[Entry]:
    entries = []
    for source in map(Source.open, paths):
        found = list(formats.read_lexicon(source))
        if not found:
            raise source.errors[0] if source.errors else InputError("is empty.", source.name)
        say([*source.notes, *source.errors])
        entries += found
    return entries


def corpus_of(documents: Iterable[Document], lang: str, lexicons: Iterable[Path], kb: Path | None) -> Corpus:
    return Corpus(documents, lang, lexicon_in(lexicons), KnowledgeBase(kb) if kb else None, progress)


def need_language(documents: Iterable[Document], lang: str) -> None:
    if not lang and not all(document.lang for document in documents):
        raise EdlError("Name the language with --lang, such as --lang nep.")
