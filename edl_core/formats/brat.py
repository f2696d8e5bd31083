"""brat's standoff format: a text file, and an .ann file beside it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import regex

from edl_core.formats.folder import AddFile
from edl_core.formats.ids import FileStems
from edl_core.formats.source import Source
from edl_core.formats.standoff import Mark, only_complete, skipped_notes
from edl_core.formats.written import Written
from edl_core.text import Document, Mention
from edl_core.text.stretches import reviewed_sentences

_SPAN = regex.compile(r"(T\S+)\s+(\S{1,30}) ([0-9]{1,9}) (?:([0-9]{1,9};[0-9]{1,9}) )*([0-9]{1,9})(?:\s(.*))?")
_LINK = regex.compile(r"N\S+\s+Reference (T\S+) [^\s:]+:(\S{1,200}).*")
_NOMINAL = regex.compile(r"[AM]\S+\s+Nominal (T\S+)\s*")
_NOTE = regex.compile(r"#\S*\s+AnnotatorNotes (T\S+)\sEnglish: (.{1,300})")


def marks(source: Source) -> list[Mark]:
    found: dict[str, Mark] = {}
    details: list[tuple[str, dict[str, str]]] = []
    for number, line in source.lines():
        if span := _SPAN.fullmatch(line):
            found[span[1]] = Mark(Mention(int(span[3]), int(span[5]), span[2]), span[6] or "", source, number)
        elif link := _LINK.fullmatch(line):
            details.append((link[1], {"kb_id": link[2]}))
        elif nominal := _NOMINAL.fullmatch(line):
            details.append((nominal[1], {"mention_type": "NOM"}))
        elif note := _NOTE.fullmatch(line):
            details.append((note[1], {"translation": note[2]}))
        elif regex.match(r"[REAMN#*]\S*\s", line):
            source.note("is a relation, an event, an attribute or a note, which has no place here.", number)
        elif line.strip():
            source.refuse("is not a brat annotation, such as “T1 PER 0 5 Amina”.", number)
    for name, fields in details:
        if mark := found.get(name):
            found[name] = mark._replace(mention=replace(mark.mention, **fields))  # type: ignore[arg-type]
    return list(found.values())


def _lines(document: Document) -> Iterator[str]:
    for number, mention in enumerate(document.mentions, start=1):
        # A span that crosses lines is written as one fragment on each.
        parts = list(regex.finditer(r"[^\r\n]+", document.text, pos=mention.start, endpos=mention.end))
        offsets = ";".join(f"{part.start()} {part.end()}" for part in parts) or f"{mention.start} {mention.end}"
        surface = " ".join(part[0] for part in parts)
        yield f"T{number}\t{mention.type} {offsets}\t{surface}\n"
        if mention.mention_type == "NOM":
            yield f"A{number}\tNominal T{number}\n"
        if mention.kb_id:
            yield f"N{number}\tReference T{number} KB:{'_'.join(mention.kb_id.split())}\t{surface}\n"
        if mention.translation:
            yield f"#{number}\tAnnotatorNotes T{number}\tEnglish: {' '.join(mention.translation.split())}\n"


def write(documents: Iterable[Document], add: AddFile) -> Written:
    written = Written()
    stems = FileStems()
    for document in only_complete(documents, written):
        stem = stems.new(document.id)
        add(f"{stem}.txt", document.text)
        add(f"{stem}.ann", "".join(_lines(document)))
        written.add_document(len(reviewed_sentences(document)), document.mentions, with_links=True)
        written.skipped += skipped_notes(document, stem)
    if written.documents:
        add("annotation.conf", _configuration(written.types))
    return written


def _configuration(types: Iterable[str]) -> str:
    lines = [
        "[entities]",
        *sorted(types),
        "[relations]",
        "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>",
        "[events]",
        "[attributes]",
        "Nominal\tArg:<ENTITY>",
    ]
    return "\n".join(lines) + "\n"
