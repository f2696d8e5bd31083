"""XML as a stream of elements. No entity is expanded, and nothing outside the file is fetched."""

from collections.abc import Collection, Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import regex

from edl_core.formats.source import MAX_LINE_CHARACTERS, Source

MAX_DEPTH = 100


def root_of(source: Source) -> str:
    """The name of an XML file's first element, in lower case; empty for any other file."""
    found = regex.match(r"(?s)(?>\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\])?\s*>)*+<([\w:.-]+)", source.head)
    return found[1].lower() if found else ""


def elements(source: Source, wanted: Collection[str]) -> Iterator[tuple[int, Element]]:
    """Each outermost element with one of these names, whole, and the line on which it starts."""
    parser, builder = expat.ParserCreate(), TreeBuilder()
    ready: list[tuple[int, Element]] = []
    depth = open_at = line = size = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal builder, depth, open_at, line
        depth += 1
        if depth > MAX_DEPTH:
            raise source.error(f"is over the limit of {MAX_DEPTH} nested elements.", parser.CurrentLineNumber)
        if not open_at and tag in wanted:
            builder, open_at, line = TreeBuilder(), depth, parser.CurrentLineNumber
        if open_at:
            builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth, open_at, size
        if open_at:
            element = builder.end(tag)
            if open_at == depth:
                ready.append((line, element))
                open_at = size = 0
        depth -= 1

    def refuse_entity(*declaration: object) -> None:
        raise source.error("declares an XML entity, and those are never expanded.", parser.CurrentLineNumber)

    parser.StartElementHandler, parser.EndElementHandler, parser.EntityDeclHandler = start, end, refuse_entity
    parser.CharacterDataHandler = lambda data: builder.data(data) if open_at else None
    parser.buffer_text = True
    started, blank_lines = False, 0
    try:
        for number, piece in source.pieces(100_000):
            if not started:  # XML allows nothing before its declaration, but people leave empty lines there
                piece, blank_lines = piece.lstrip(), number - 1
                started = bool(piece)
            parser.Parse(piece, False)
            if (size := size + len(piece)) > MAX_LINE_CHARACTERS:
                raise source.error(f"is over the limit of {MAX_LINE_CHARACTERS:,} characters a record.", number)
            yield from ((at + blank_lines, element) for at, element in ready)
            ready.clear()
        parser.Parse("", True)
    except expat.ExpatError as error:
        message = f"is not well-formed XML ({expat.ErrorString(error.code)})."
        raise source.error(message, error.lineno + blank_lines) from error
    yield from ready


def text_of(element: Element | None) -> str:
    return " ".join("".join(element.itertext()).split()) if element is not None else ""
