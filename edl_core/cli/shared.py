"""The options, and the reading, writing and reporting, that the commands share."""

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import click

from edl_core import formats
from edl_core.errors import EdlError
from edl_core.formats import Entry, Files, Report, Source, tac
from edl_core.formats.detect import TITLES, companions
from edl_core.formats.encodings import encoding_named
from edl_core.kb import KnowledgeBase
from edl_core.pipeline.corpus import Corpus
from edl_core.text import Document, language_code

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
PATH = click.Path(exists=True, path_type=Path)
MAX_NOTES = 10
_ENCODING = "edl.encoding"
"""Where click's context keeps the option, so that every file that a command opens is read with it."""
Command = TypeVar("Command", bound=Callable[..., Any])


def _remember_encoding(context: click.Context, option: click.Parameter, name: str | None) -> None:
    if name:
        context.meta[_ENCODING] = encoding_named(name)


def chosen_encoding() -> str:
    context = click.get_current_context(silent=True)
    return str(context.meta.get(_ENCODING, "")) if context else ""


def encoding_option(command: Command) -> Command:
    """Adds --encoding, unless the command has it already."""
    if any(option.name == "encoding" for option in getattr(command, "__click_params__", ())):
        return command
    return click.option(
        "--encoding",
        expose_value=False,
        callback=_remember_encoding,
        help="That of the files that are not in UTF-8 or UTF-16, such as Windows-1252.  [default: guessed]",
    )(command)


def _with_encoding(parameter: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """For a parameter that only commands which read files have."""
    return lambda command: encoding_option(parameter(command))


source_argument = _with_encoding(click.argument("source", metavar="IN", type=PATH))
sources_argument = _with_encoding(click.argument("sources", metavar="IN...", nargs=-1, required=True, type=PATH))
from_option = click.option("--from", "from_", type=click.Choice(list(formats.READERS)), help="IN's format.")
to_option = click.option("--to", type=click.Choice(list(formats.WRITERS)), help="OUT's format.")
out_option = click.option("--out", required=True, type=click.Path(path_type=Path), help="Where to write.")
lang_option = click.option(
    "--lang",
    default="",
    callback=lambda context, option, value: value and language_code(value),
    help="The language of documents that name none: an ISO 639 code or an English name.",
)
lexicon_option = click.option(
    "--lexicon", "lexicons", multiple=True, type=FILE, help="A lexicon or gazetteer; repeatable."
)
kb_option = click.option("--kb", type=FOLDER, help="A knowledge base's folder.  [default: the starter KB]")
model_option = click.option("--model", type=FOLDER, help="From `edl train` or the app.  [default: untrained]")
types_option = click.option(
    "--types",
    default="",
    callback=lambda context, option, value: value.replace(",", " ").split(),
    help="Only these types, such as PER,ORG,LOC.",
)


def say(messages: Sequence[object]) -> None:
    for message in messages[:MAX_NOTES]:
        click.echo(message, err=True)
    if (more := getattr(messages, "total", len(messages)) - MAX_NOTES) > 0:
        click.echo(f"... and {more:,} more.", err=True)


def progress(stage: str, done: int, total: int) -> None:
    if sys.stderr.isatty():
        click.echo(f"\033[K{stage}{f' {done / total:.0%}' if total else ''}\r", err=True, nl=False)


def check(report: Report) -> None:
    """Report the repairs, and fail if there were errors: a script must not go on with part of its input."""
    say(report.notes)
    if report.errors.total > 1:
        say(report.errors)
        raise EdlError(f"{report.errors.total:,} records could not be read.")
    if report.errors:
        raise EdlError(report.errors[0])


def files_in(paths: Iterable[Path], report: Report, format: str | None = None, column: str = "") -> Files:
    together = dict.fromkeys(own for path in paths for own in (path, *([] if format else companions(path))))
    return Files(formats.open_all(together, report, progress=progress, encoding=chosen_encoding()), format, column)


def documents_in(path: Path, format: str | None = None, need_text: bool = True) -> list[Document]:
    files = files_in([path], report := Report(), format)
    is_table = not need_text and list(files.formats()) == [TITLES["tac"]]
    documents = list(tac.read(*files.by_format["tac"]) if is_table else files.documents())
    check(report)
    return documents


def lexicon_in(paths: Iterable[Path]) -> list[Entry]:
    entries = []
    for path in paths:
        source = replace(Source.open(path), chosen_encoding=chosen_encoding())
        found = list(formats.read_lexicon(source))
        if not found:
            raise EdlError(source.report.errors[0]) if source.report.errors else source.error("is empty.")
        say(source.report.notes)
        say(source.report.errors)
        entries += found
    return entries


def corpus_of(documents: Iterable[Document], lang: str, lexicons: Iterable[Path], kb: Path | None) -> Corpus:
    return Corpus(documents, lang, lexicon_in(lexicons), KnowledgeBase(kb) if kb else None, progress)


def need_language(documents: Iterable[Document], lang: str) -> None:
    if not lang and not all(document.lang for document in documents):
        raise EdlError("Name the language with --lang, such as --lang nep.")
