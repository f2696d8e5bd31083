"""Dragonfly's files: a token a line in columns, an .anno file for each annotator, .eng translations, a dictionary."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace

import regex
from pydantic_core import from_json

from edl_core.formats import conll
from edl_core.formats.entry import Entry
from edl_core.formats.flat import Row, document_of, flattened
from edl_core.formats.folder import AddFile
from edl_core.formats.ids import FileStems
from edl_core.formats.source import MAX_LINE_CHARACTERS, Source
from edl_core.formats.written import Written
from edl_core.text import Document, segmented

_HEADING = regex.compile(r"(?i)\s*tok(en)?s?(\t.*)?[\r\n]")
_GLOSSES = regex.compile(r"(?i)gloss|translat|english|lex")


def looks_like(source: Source) -> bool:
    return _HEADING.match(source.head) is not None


def _rows(source: Source) -> Iterator[tuple[int, list[str]]]:
    """With the heading, if there is one, and with an empty row after each sentence."""
    for number, line in enumerate(regex.split(r"\r\n?|\n", source.whole(MAX_LINE_CHARACTERS)), start=1):
        yield number, [cell.strip() for cell in line.split("\t")]


def read(source: Source) -> Iterator[Document]:
    rows = _rows(source)
    width = len(next(cells for _, cells in rows if any(cells))) if looks_like(source) else 0
    sentences: list[list[Row]] = [[]]
    for number, cells in rows:
        if not any(cells):
            sentences.append([])
            continue
        if width and (len(cells) != width or not cells[0]):
            source.note(f"has {sum(map(bool, cells))} columns in place of {width}. Its word was kept.", number)
        sentences[-1].append(Row(number, next(filter(None, cells)), "O"))
    if kept := [rows for rows in sentences if rows]:
        yield replace(document_of(source.stem, kept, source), annotated=False)


def read_annotations(source: Source, name: str) -> Iterator[Document]:
    sentences = [rows for _, own in conll.groups(source, conll.Layout("\t", 0, 1)) for rows in own]
    if sentences:
        yield document_of(name, sentences, source)


def glosses(source: Source) -> Iterator[Entry]:
    """What a document's gloss columns say."""
    if looks_like(source):
        heading, *rows = (cells for _, cells in _rows(source) if any(cells))
        columns = [i for i, name in enumerate(heading) if _GLOSSES.search(name)]
        pairs = ((cells[0], cells[i]) for cells in rows for i in columns if i < len(cells))
        yield from (Entry(word[:300], gloss[:300]) for word, gloss in pairs if word and any(map(str.isalnum, gloss)))


def is_dictionary(source: Source) -> bool:
    return (
        regex.match(r'\s*\{\s*"(?:[^"\\]|\\.)+"\s*:\s*\[\s*"(?:[^"\\]|\\.)*"\s*,\s*"\w*"\s*\]', source.head) is not None
    )


def read_dictionary(source: Source) -> Iterator[Entry]:
    """{word: [English, type]}."""
    try:
        whole = from_json(source.whole(MAX_LINE_CHARACTERS))
    except ValueError as error:
        raise source.error(f"is not JSON ({error}).") from error
    for word, value in whole.items():
        if isinstance(value, list) and len(value) == 2 and all(isinstance(part, str) for part in value):
            yield Entry(word, value[0], "" if value[1] in ("NONE", "O") else value[1])
        else:
            source.refuse(f"“{word[:60]}” needs [English, type].")


def write(documents: Iterable[Document], add: AddFile) -> Written:
    written = Written()
    stems = FileStems()
    for document in map(segmented, documents):
        if sentences := flattened(document, written):
            name = f"{stems.new(document.id)}.txt"
            add(name, "TOKEN\n" + "".join("\n".join(words) + "\n\n" for _, words, _ in sentences))
            rows = ("".join(f"{w}\t{t}\n" for w, t in zip(words, tags, strict=True)) for _, words, tags in sentences)
            add(f"annotations/{name}.anno", "\n".join(rows) + "\n")
            if document.translation:
                starts, english = [s.start for s in document.sentences], document.translated_sentences()
                add(f"{name}.eng", "".join(english[bisect_right(starts, at) - 1] + "\n" for at, _, _ in sentences))
    return written
