"""Documents in a table, one a row; and a table of the names in a corpus."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from statistics import median
from typing import NamedTuple, TextIO

from edl_core.errors import EdlError
from edl_core.formats import table
from edl_core.formats.source import MAX_DOCUMENT_CHARACTERS, Source
from edl_core.text import Document, language_code

_TEXT = ("text", "content", "body", "article", "document", "sentence", "message", "tweet")
_OTHERS = {
    "id": ("id", "docid", "documentid", "indexid"),
    "translation": ("translation", "english"),
    "lang": ("lang", "language"),
    "genre": ("genre",),
}
_HEADINGS = {*_TEXT, *chain(*_OTHERS.values()), "title", "headline", "url", "date", "category", "label", "source"}


class Columns(NamedTuple):
    names: list[str]
    """From the heading, or else "1", "2" and so on."""
    text: int
    first_line: int
    """Of the documents."""


def columns_of(source: Source, wanted: str = "") -> Columns:
    """`wanted` names the text's column, or numbers it from 1. Without it, a usual name or the longest cells decide."""
    rows = list(islice(table.read(source), 50))
    width = max((len(cells) for _, cells in rows), default=1)
    lengths = [median([len(c[i]) for _, c in rows[len(rows) // 2 :] if i < len(c)] or [0]) for i in range(width)]
    longest = lengths.index(max(lengths))
    usual = (row for row in rows[:10] if any(table.heading_name(c) in _HEADINGS or c == wanted != "" for c in row[1]))
    # A heading in words that we do not know is a full row that is far shorter than the rows below it.
    short = (row for row in rows[:5] if len(row[1]) == width > 1 and row[1][longest])
    heading = next(usual, None) or next((r for r in islice(short, 1) if max(map(len, r[1])) * 8 < max(lengths)), None)
    names = [cell or str(i + 1) for i, cell in enumerate([*(heading[1] if heading else ()), *[""] * width][:width])]
    plain = [table.heading_name(name) for name in names]
    text = next((plain.index(name) for name in _TEXT if name in plain), longest)
    if wanted:
        matching = [i for i, name in enumerate(names) if wanted.casefold() in (name.casefold(), str(i + 1))]
        if not matching:
            raise source.error(f"has no column “{wanted}”. It has {', '.join(names)}.")
        text = matching[0]
    return Columns(names, text, heading[0] + 1 if heading else 1)


def read(source: Source, column: str = "") -> Iterator[Document]:
    names, at, first_line = columns_of(source, column)
    plain = [table.heading_name(name) if i != at else "" for i, name in enumerate(names)]
    others = {field: plain.index(name) for field, usual in _OTHERS.items() for name in usual if name in plain}
    unused = [name for i, name in enumerate(names) if i != at and i not in others.values()]
    if unused:
        source.note(f"the text is from its column “{names[at]}”; not used: {', '.join(unused)}.")
    position = 0
    for line, cells in table.read(source):
        if line < first_line:
            if line < first_line - 1:
                source.note("was taken for a title.", line)
            continue
        position += 1
        row = {field: cells[i] for field, i in (others | {"text": at}).items() if i < len(cells)}
        if any(cells[len(names) :]):
            source.refuse(f"has more cells than the {len(names)} columns. Quote a text that has the separator.", line)
        elif not row.get("text"):
            source.note(f"has no text in the column “{names[at]}”, and was passed over.", line)
        elif len(row["text"]) > MAX_DOCUMENT_CHARACTERS:
            source.refuse(f"is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters a document.", line)
        else:
            try:
                lang = language_code(row["lang"]) if row.get("lang") else ""
            except EdlError as error:
                source.refuse(str(error), line)
                continue
            name = row.get("id", "")[:200] or f"{source.stem}-{position}"
            yield Document(name, row["text"], lang, row.get("genre", "")[:50], row.get("translation", ""))


def write_names(documents: Iterable[Document], out: TextIO) -> list[str]:
    """Each distinct name with its translation and link, the most frequent first."""
    mentions, spread = Counter[tuple[str, ...]](), Counter[tuple[str, ...]]()
    for document in documents:
        own = [
            (" ".join(document.surface(m).split()), m.translation, m.type, m.mention_type, m.kb_id or "", document.lang)
            for m in document.mentions
        ]
        mentions.update(own)
        spread.update(set(own))
    out.write("\ufeff")  # without it, Excel takes the file for a legacy encoding
    heading = ("name", "translation", "type", "mention_type", "kb_id", "lang", "mentions", "documents")
    table.write(chain([heading], ((*name, count, spread[name]) for name, count in mentions.most_common())), out, ",")
    return []
