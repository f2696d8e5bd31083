"""The EDL table of TAC 2017 and LORELEI: eight tab-separated columns, with inclusive ends and no document text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TextIO

import regex

from edl_core.formats import table
from edl_core.formats.ids import DistinctIds, without_spaces
from edl_core.formats.source import Source
from edl_core.formats.standoff import Mark, only_complete, skipped_notes
from edl_core.formats.written import Written
from edl_core.text import NIL, Document, Mention, is_nil
from edl_core.text.stretches import reviewed_sentences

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
    """A document's id as a table holds it, unless another's would be the same."""
    return without_spaces(name)


class _Nils:
    """Numbers the NIL clusters of one table."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._count = 0

    def link_of(self, mention: Mention) -> str:
        """A table cannot say "undecided", so that becomes a cluster of its own."""
        link = mention.kb_id or NIL
        if not is_nil(link):
            return without_spaces(link)
        if link == NIL or link not in self._numbers:
            self._count += 1
            self._numbers[link] = self._count
        return f"{NIL}{self._numbers[link]:05}"


def write(documents: Iterable[Document], out: TextIO) -> Written:
    written = Written()
    ids = DistinctIds()
    nils = _Nils()
    for document in only_complete(documents, written):
        name = document_id(ids.of(document.id))
        written.skipped += skipped_notes(document, name)
        if not document.mentions:
            written.losses["Documents left out because they have no names"] += 1
            continue
        mentions = [replace(mention, kb_id=nils.link_of(mention)) for mention in document.mentions]
        for position, mention in enumerate(mentions, start=1):
            row = [
                "ChineseRoom",
                f"{name}-{position}",
                " ".join(document.surface(mention).split()),
                f"{name}:{mention.start}-{mention.end - 1}",
                str(mention.kb_id),
                mention.type,
                mention.mention_type,
                str(round(mention.confidence or 1.0, 3)),
            ]
            out.write("\t".join(row) + "\n")
        written.add_document(len(reviewed_sentences(document)), mentions, with_links=True)
        written.losses["Undecided links written as NILs of their own"] += sum(not m.kb_id for m in document.mentions)
    return written
