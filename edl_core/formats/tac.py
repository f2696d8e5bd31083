"""The EDL table of TAC 2017 and LORELEI: eight tab-separated columns, with inclusive ends and no document text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TextIO

import regex

from edl_core.formats import table
from edl_core.formats.source import Source
from edl_core.formats.standoff import Complete, Mark
from edl_core.text import NIL, Document, Mention, is_nil

_OFFSETS = regex.compile(r"(.+):([0-9]{1,12})-([0-9]{1,12})")


def _separator(source: Source) -> str | None:
    lines = list(enumerate(regex.split(r"\r\n?|\n", source.head, maxsplit=100)[:100]))
    for separator in "\t;,":
        if any(len(row) >= 6 and _OFFSETS.fullmatch(row[3]) for _, row in islice(table.split(lines, separator), 50)):
            return separator
    return None


def looks_like(source: Source) -> bool:
    return _separator(source) is not None


def marks(source: Source) -> dict[str, list[Mark]]:
    """By the document's id."""
    found: defaultdict[str, list[Mark]] = defaultdict(list)
    for number, row in table.read(source, _separator(source) or "\t"):
        offsets = _OFFSETS.fullmatch(row[3]) if len(row) >= 6 else None
        if offsets and int(offsets[2]) <= int(offsets[3]) and regex.fullmatch(r"\S{1,30}", row[5]):
            kind = "NOM" if len(row) > 6 and row[6].upper() == "NOM" else "NAM"
            link, *others = row[4].split("|")
            if others:
                source.note(f"of its links {row[4][:100]}, the first was kept.", number)
            mention = Mention(int(offsets[2]), int(offsets[3]) + 1, row[5], kind, link[:200] or None)
            found[offsets[1]].append(Mark(mention, row[2], source, number))
        elif found or offsets:
            source.refuse("needs document:start-end in its fourth column, then a link and a type.", number)
        else:
            source.note(f"“{row[0][:60]}” was taken for a heading.", number)
    return found


def read(*sources: Source) -> Iterator[Document]:
    """Documents with mentions and no text: enough to score."""
    for name, own in (pair for source in sources for pair in marks(source).items()):
        yield Document(name, "", mentions=tuple(mark.mention for mark in own), annotated=True)


def document_id(name: str) -> str:
    """A document's id as a table can hold it."""
    return "_".join(name.split())


def write(documents: Iterable[Document], out: TextIO) -> list[str]:
    clusters: dict[str, int] = {}
    complete, minted, undecided = Complete(), 0, 0
    for document in complete.only(documents):
        name = document_id(document.id)
        for position, mention in enumerate(document.mentions, start=1):
            link = mention.kb_id or NIL
            undecided += mention.kb_id is None
            if is_nil(link):
                if link == NIL or link not in clusters:
                    clusters[link] = minted = minted + 1
                link = f"{NIL}{clusters[link]:05}"
            row = [
                "ChineseRoom",
                f"{name}-{position}",
                " ".join(document.surface(mention).split()),
                f"{name}:{mention.start}-{mention.end - 1}",
                document_id(link),
                mention.type,
                mention.mention_type,
                str(round(mention.confidence or 1.0, 3)),
            ]
            out.write("\t".join(row) + "\n")
    return complete.notes(("Undecided links written as NILs of their own", undecided))
