"""XML as a stream of elements. No entity is expanded, and nothing outside the file is fetched."""

from collections.abc import Collection, Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import regex

from edl_core.formats.limits import MAX_LINE_CHARACTERS
from edl_core.formats.source import Source

MAX_DEPTH = 100
_CHARACTERS_PARSED_AT_ONCE = 100_000
# White space, declarations, comments and a DOCTYPE, and then the first tag.
_ROOT = regex.compile(r"(?s)(?>\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\])?\s*>)*+<(?P<name>[\w:.-]+)")


def root_of(source: Source) -> str:
    """The name of an XML file's first element, in lower case; empty for any other file."""
    root = _ROOT.match(source.head)
    return root["name"].lower() if root else ""


def elements(source: Source, wanted: Collection[str]) -> Iterator[tuple[int, Element]]:
    """Each outermost element with one of these names, whole, and the line on which it starts."""
    collector = _Collector(source, wanted)
    has_started = False
    skipped_lines = 0
    try:
        for number, piece in source.pieces(_CHARACTERS_PARSED_AT_ONCE):
            if not has_started:  # XML allows nothing before its declaration, but people leave empty lines there
                piece = piece.lstrip()
                has_started = piece != ""
                skipped_lines = number - 1
            collector.parser.Parse(piece, False)
            collector.record_characters += len(piece)
            if collector.record_characters > MAX_LINE_CHARACTERS:
                raise source.error(f"is over the limit of {MAX_LINE_CHARACTERS:,} characters a record.", number)
            if collector.finished:
                yield from collector.take_finished(skipped_lines)
        collector.parser.Parse("", True)
    except expat.ExpatError as error:
        message = f"is not well-formed XML ({expat.ErrorString(error.code)})."
        raise source.error(message, error.lineno + skipped_lines) from error
    yield from collector.take_finished(skipped_lines)


class _Collector:
    """Builds a tree for each wanted element, from the parser's events, and keeps nothing of the rest."""

    def __init__(self, source: Source, wanted: Collection[str]) -> None:
        self._source = source
        self._wanted = wanted
        self._depth = 0
        # The wanted element that is open, if there is one:
        self._builder: TreeBuilder | None = None
        self._record_depth = 0
        self._record_line = 0

        self.finished: list[tuple[int, Element]] = []
        self.record_characters = 0
        """How much has been parsed since a wanted element last ended."""
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self.parser.EntityDeclHandler = self._refuse_entity

    def take_finished(self, skipped_lines: int) -> list[tuple[int, Element]]:
        """`skipped_lines` is how many lines of the file the parser was not given."""
        finished = [(line + skipped_lines, element) for line, element in self.finished]
        self.finished.clear()
        return finished

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            message = f"is over the limit of {MAX_DEPTH} nested elements."
            raise self._source.error(message, self.parser.CurrentLineNumber)
        if self._builder is None:
            if tag not in self._wanted:
                return
            self._builder = TreeBuilder()
            self._record_depth = self._depth
            self._record_line = self.parser.CurrentLineNumber
        self._builder.start(tag, attributes)

    def _end(self, tag: str) -> None:
        if self._builder is not None:
            element = self._builder.end(tag)
            if self._depth == self._record_depth:
                self.finished.append((self._record_line, element))
                self._builder = None
                self.record_characters = 0
        self._depth -= 1

    def _text(self, text: str) -> None:
        if self._builder is not None:
            self._builder.data(text)

    def _refuse_entity(self, *declaration: object) -> None:
        message = "declares an XML entity, and those are never expanded."
        raise self._source.error(message, self.parser.CurrentLineNumber)


def text_of(element: Element | None) -> str:
    """All of the text within an element, with single spaces."""
    if element is None:
        return ""
    text = "".join(element.itertext())
    return " ".join(text.split())
