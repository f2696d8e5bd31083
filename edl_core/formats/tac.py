"""The TAC 2017 EDL table: eight tab-separated columns, with inclusive ends and no document text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TextIO

import regex

from edl_core.formats import table
from edl_core.formats.source import Source
from edl_core.text import NIL, Document, Mention, is_nil, segmented

_OFFSETS = regex.compile(r"(.+):([0-9]{1,12})-([0-9]{1,12})")


def _separator(source: Source) -> str | None:
    for separator in "\t;,":
        if any(
            len(row) >= 6 and _OFFSETS.fullmatch(row[3]) for _, row in islice(table.rows(source.text, separator), 20)
        ):
            return separator
    return None


def looks_like(source: Source) -> bool:
    return _separator(source) is not None


def read(source: Source) -> Iterator[Document]:
    """Documents with mentions and no text: enough to score."""
    found: defaultdict[str, list[Mention]] = defaultdict(list)
    for number, row in table.rows(source.text, _separator(source) or "\t"):
        offsets = _OFFSETS.fullmatch(row[3]) if len(row) >= 6 else None
        if offsets and int(offsets[2]) <= int(offsets[3]):
            kind = "NOM" if len(row) > 6 and row[6].upper() == "NOM" else "NAM"
            found[offsets[1]].append(Mention(int(offsets[2]), int(offsets[3]) + 1, row[5], kind, row[4] or None))
        elif any(row) and (found or offsets):
            source.refuse("needs document:start-end in its fourth column, then a link and a type.", number)
        elif any(row):
            source.note(f"“{row[0][:60]}” was taken for a heading.", number)
    for name, mentions in found.items():
        yield Document(name, "", mentions=tuple(mentions), annotated=True)


def document_id(name: str) -> str:
    """A document's id as a table can hold it."""
    return "_".join(name.split())


def write(documents: Iterable[Document], out: TextIO) -> list[str]:
    """The table cannot say "nobody looked", so it carries only documents with nothing unreviewed."""
    clusters: dict[object, str] = {}
    notes: list[str] = []
    left_out = undecided = 0
    for document in documents:
        if not is_complete(document):
            left_out += 1
            continue
        name = document_id(document.id)
        notes += [f"Skipped, not annotated: {name}:{start}-{end - 1}" for start, end in document.skipped]
        for position, mention in enumerate(document.mentions, start=1):
            link = mention.kb_id
            undecided += link is None
            if link is None or is_nil(link):
                cluster = (name, position) if link in (None, NIL) else link
                link = clusters.setdefault(cluster, f"{NIL}{len(clusters) + 1:05}")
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
    counts = {
        "Documents left out because they have unreviewed sentences": left_out,
        "Undecided links written as NILs of their own": undecided,
    }
    return [f"{what}: {count}." for what, count in counts.items() if count] + notes


def is_complete(document: Document) -> bool:
    return document.annotated and (
        document.reviewed is None
        or all(
            document.is_reviewed(s.start, s.end) or any(a <= s.start and s.end <= b for a, b in document.skipped)
            for s in segmented(document).sentences
        )
    )
