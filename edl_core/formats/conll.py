"""CoNLL: a word and its tag on each line, and an empty line after each sentence."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TextIO

import regex

from edl_core.formats import table
from edl_core.formats.flat import Row, document_of, flattened
from edl_core.formats.source import MAX_DOCUMENT_CHARACTERS, Source
from edl_core.formats.written import Written
from edl_core.text import Document

SENTENCES_PER_DOCUMENT = 25
"""A file that marks no documents is cut into ones of about an article's length."""

MAX_COLUMNS = 16

TAG = regex.compile(r"(?i)O|[BIESLUM]-[^\s,;]{1,30}")
_BREAK = regex.compile(r"(?m)^(?:-DOCSTART-|#\s*newdoc\b(?:\s+id\s*=\s*(.{1,200}))?)")


class Layout(NamedTuple):
    separator: str | None
    word: int
    tag: int

    def cells(self, line: str) -> list[str]:
        return _cells(line, self.separator if self.separator and self.separator in line else None)


def _cells(line: str, separator: str | None) -> list[str]:
    if separator is None:
        return line.split()
    # A quotation mark or two at the start of a line are a word, unless a spreadsheet has quoted them in turn.
    if '"' not in line or line.startswith(('"\t', '""\t')):
        return [cell.strip() for cell in line.split(separator)]
    return next(table.split([(1, line)], separator))[1]


def _sample(source: Source) -> list[str]:
    lines = regex.split(r"\r\n?|\n", source.head)
    return list(islice((line for line in lines if line.strip(" \t,;") and not line.startswith(("# ", "-DOC"))), 2000))


def _layout(source: Source) -> Layout | None:
    """Find the separator and the columns from the first lines. The tag column is the last that has tags."""
    sample = _sample(source)
    for separator in ("\t", None, ";", ","):
        rows = [_cells(line, separator)[:50] for line in sample]
        tagged = Counter(i for row in rows for i, cell in enumerate(row) if i and TAG.fullmatch(cell))
        if columns := [i for i, count in tagged.items() if count > 0.6 * len(rows)]:
            numbered = max(columns) > 1 and sum(row[0].isdigit() for row in rows if row) > 0.9 * len(rows)
            return Layout(separator, int(numbered), max(columns))
    return None


def looks_like(source: Source) -> bool:
    """Prose can have an "o" or an "e-mail" in one place of each line, but not lines of one short length."""
    layout = _layout(source)
    if layout is None:
        return False
    rows = [layout.cells(line) for line in _sample(source)]
    ((width, count),) = Counter(map(len, rows)).most_common(1)
    tags = {row[layout.tag].upper() for row in rows if len(row) > layout.tag}
    is_tagged = "O" in tags or any(tag[:2] in ("B-", "S-") for tag in tags)
    return is_tagged and width <= MAX_COLUMNS and count >= max(0.6 * len(rows), 1 if width == 2 else 3)


def read(source: Source) -> Iterator[Document]:
    layout = _layout(source)
    if layout is None:
        source.refuse("has no column of tags. Each line needs a word and a tag, such as “Amina B-PER”.", 1)
        return
    cut_at = None if _BREAK.search(source.head) else SENTENCES_PER_DOCUMENT
    for position, (name, sentences) in enumerate(groups(source, layout, cut_at), start=1):
        yield document_of(name or f"{source.stem}-{position}", sentences, source)


def groups(source: Source, layout: Layout, cut_at: int | None = None) -> Iterator[tuple[str, list[list[Row]]]]:
    """Each document's id, if it has one, and its sentences."""
    name, size, started = "", 0, False
    sentences: list[list[Row]] = [[]]
    for number, line in source.lines():
        cells, marker = layout.cells(line), _BREAK.match(line)
        if not marker and any(cells):
            if row := _row(number, line, cells, layout, started, source):
                sentences[-1].append(row)
                started, size = True, size + len(row.word) + 1
            if size > MAX_DOCUMENT_CHARACTERS:
                message = (
                    f"is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters a document. Add -DOCSTART- lines."
                )
                raise source.error(message, number)
        elif marker or (sentences[-1] and len(sentences) == cut_at):
            if sentences[0]:
                yield name, [rows for rows in sentences if rows]
            name, size, sentences = (marker[1] or "").strip() if marker else "", 0, [[]]
        elif sentences[-1]:
            sentences.append([])
    if sentences[0]:
        yield name, [rows for rows in sentences if rows]


def _row(number: int, line: str, cells: list[str], layout: Layout, started: bool, source: Source) -> Row | None:
    tag = cells[layout.tag] if len(cells) > layout.tag else ""
    if TAG.fullmatch(tag) and len(cells) > layout.word and not regex.match(r"# \S+ = ", line):
        if word := cells[layout.word]:
            return Row(number, word, tag.upper())
        source.note("a tag with no word was passed over.", number)
    elif line.startswith("#"):
        pass
    elif not started and len(cells) != 1:
        source.note(f"“{line[:60]}” was taken for a heading.", number)
    else:
        word = cells[min(layout.word, len(cells) - 1)] or next(filter(None, cells))
        source.note(f"“{word[:60]}” has no valid tag, and was read as O.", number)
        return Row(number, word, "O")
    return None


def write(documents: Iterable[Document], out: TextIO) -> Written:
    """Word, space, IOB2 tag. Nothing marks documents, so that a line stands for a line of CoNLL input."""
    written = Written()
    for document in documents:
        for _, words, tags in flattened(document, written):
            out.writelines(f"{word} {tag}\n" for word, tag in zip(words, tags, strict=True))
            out.write("\n")
    return written
