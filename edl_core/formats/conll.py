"""CoNLL: a word and its tag on each line, and an empty line after each sentence."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, TextIO

import regex

from edl_core.formats import table
from edl_core.formats.source import Source
from edl_core.text import Document, Mention, Sentence, Token, segmented
from edl_core.text.bio import labelled, outermost, tag_runs, tagged_sentences

SENTENCES_PER_DOCUMENT = 25
"""A file that marks no documents is cut into ones of about an article's length."""

MAX_COLUMNS = 16

_TAG = regex.compile(r"(?i)O|[BIESLUM]-[^\s,;]{1,30}")
_BREAK = regex.compile(r"-DOCSTART-|#\s*newdoc\b(?:\s+id\s*=\s*(.{1,200}))?")


class _Layout(NamedTuple):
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
    return next(table.rows(line, separator))[1]


class _Row(NamedTuple):
    line: int
    word: str
    tag: str


def _sample(source: Source) -> list[str]:
    lines = (line for _, line in source.lines() if line.strip(" \t,;") and not line.startswith(("# ", "-DOC")))
    return list(islice(lines, 2000))


def _layout(source: Source) -> _Layout | None:
    """Find the separator and the columns from the first lines. The tag column is the last that has tags."""
    sample = _sample(source)
    for separator in ("\t", None, ";", ","):
        rows = [_cells(line, separator) for line in sample]
        tagged = Counter(i for row in rows for i, cell in enumerate(row) if i and _TAG.fullmatch(cell))
        if columns := [i for i, count in tagged.items() if count > 0.6 * len(rows)]:
            numbered = max(columns) > 1 and sum(row[0].isdigit() for row in rows) > 0.9 * len(rows)
            return _Layout(separator, int(numbered), max(columns))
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
    groups = _groups(source, layout)
    if len(groups) == 1 and not groups[0][0]:
        rows, size = groups[0][1], SENTENCES_PER_DOCUMENT
        groups = [("", rows[i : i + size]) for i in range(0, len(rows), size)]
    for position, (name, sentences) in enumerate(groups, start=1):
        yield _document(name or f"{source.stem}-{position}", sentences, source)


def _groups(source: Source, layout: _Layout) -> list[tuple[str, list[list[_Row]]]]:
    """Each document's id, if it has one, and its sentences."""
    groups: list[tuple[str, list[list[_Row]]]] = [("", [[]])]
    started = False
    for number, line in source.lines():
        cells = layout.cells(line)
        tag = cells[layout.tag] if len(cells) > layout.tag else ""
        if marker := _BREAK.match(line):
            groups.append(((marker.group(1) or "").strip(), [[]]))
        elif not any(cells):
            groups[-1][1].append([])
        elif _TAG.fullmatch(tag) and len(cells) > layout.word and not regex.match(r"# \S+ = ", line):
            started = True
            if word := cells[layout.word]:
                groups[-1][1][-1].append(_Row(number, word, tag.upper()))
            else:
                source.note("a tag with no word was passed over.", number)
        elif line.startswith("#"):
            continue
        elif not started and len(cells) != 1:
            source.note(f"“{line[:60]}” was taken for a heading.", number)
        else:
            word = cells[min(layout.word, len(cells) - 1)] or next(filter(None, cells))
            source.note(f"“{word}” has no valid tag, and was read as O.", number)
            groups[-1][1][-1].append(_Row(number, word, "O"))
    return [(name, kept) for name, sentences in groups if (kept := [s for s in sentences if s])]


def _document(name: str, sentences: list[list[_Row]], source: Source) -> Document:
    offset = 0
    built: list[Sentence] = []
    mentions: list[Mention] = []
    for rows in sentences:
        tokens = []
        for row in rows:
            tokens.append(Token(offset, offset + len(row.word)))
            offset += len(row.word) + 1
        built.append(Sentence(tuple(tokens)))
        for first, last, label in tag_runs([row.tag for row in rows]):
            if rows[first].tag[0] not in "BSU":
                source.note(f"{rows[first].tag} continues no name, so it starts one.", rows[first].line)
            mentions.append(labelled(tokens[first].start, tokens[last - 1].end, label))
    text = "\n".join(" ".join(row.word for row in rows) for rows in sentences)
    return Document(name, text, sentences=tuple(built), mentions=tuple(mentions), annotated=True)


def write(documents: Iterable[Document], out: TextIO) -> list[str]:
    """Word, space, IOB2 tag. Nothing marks documents, so that a line stands for a line of CoNLL input."""
    nested = unreviewed = 0
    for document in map(segmented, documents):
        if not document.annotated:
            document = replace(document, reviewed=())
        nested += len(document.mentions) - len(outermost(document.mentions))
        unreviewed += sum(not document.is_reviewed(s.start, s.end) for s in document.sentences)
        for tokens, tags in tagged_sentences(document, split_tokens=True):
            for (start, end), tag in zip(tokens, tags, strict=True):
                out.write(f"{'_'.join(document.text[start:end].split()) or '_'} {tag}\n")
            out.write("\n")
    counts = {
        "Unreviewed or skipped sentences left out": unreviewed,
        "Nested or overlapping names left out": nested,
    }
    return [f"{what}: {count}." for what, count in counts.items() if count]
