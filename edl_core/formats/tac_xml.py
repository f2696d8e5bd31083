"""TAC's newswire and forum documents. Offsets count the markup, so the text is the file as it is.

Only the running text and the posts' authors become sentences, which hides the rest from the room and the tagger.
The files are often not well-formed XML.
"""

from collections.abc import Iterator

import regex

from edl_core.formats.source import MAX_DOCUMENT_CHARACTERS, MAX_LINE_CHARACTERS, Source
from edl_core.text import Document, Mention, Sentence, Token, segment
from edl_core.text.markup import AUTHOR, authors

_TAG = regex.compile(r"<(/?)([A-Za-z_?!][\w:.-]*)[^<>]{0,2000}?(/?)>")
_HIDDEN = {"quote", "docid", "docno", "doctype", "date_time", "datetime"}
_ENTITY = regex.compile(r"&#?\w{1,8};")


def read(source: Source) -> Iterator[Document]:
    whole = source.whole(MAX_LINE_CHARACTERS)
    starts = [0, *[found.start() for found in regex.finditer(r"(?i)<doc[\s>]", whole)][1:]]
    line = 1
    for position, (start, end) in enumerate(zip(starts, [*starts[1:], len(whole)], strict=True), start=1):
        text = whole[start:end]
        named = regex.search(r"(?i)<doc\s[^<>]{0,200}?\bid=[\"']([^\"'<>]{1,200})|<docid>\s*([^<\s]{1,200})", text)
        name = (named[1] or named[2]) if named else f"{source.stem}-{position}" if starts[1:] else source.stem
        if len(text) > MAX_DOCUMENT_CHARACTERS:
            source.refuse(f"is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters a document.", line)
        elif sentences := tuple(_sentences(text)):
            sentence_starts = {sentence.start for sentence in sentences}
            spans = tuple(span for span in authors(text) if span[0] in sentence_starts)
            mentions = tuple(Mention(*span, "PER", origin=AUTHOR) for span in spans)
            genre = "forum" if regex.search(r"(?i)<post\b", text) else "news"
            yield Document(name, text, "", genre, "", sentences, mentions, bool(spans), spans or None)
        else:
            source.note(f"“{name}” has nothing but markup.", line)
        line += text.count("\n")


def _sentences(text: str) -> Iterator[Sentence]:
    hidden = offset = 0
    is_wrapped = False
    for tag in _TAG.finditer(text):
        closes, name, is_empty = bool(tag[1]), tag[2].lower(), bool(tag[3])
        if not hidden:
            yield from _running(text[offset : tag.start()], offset, is_wrapped)
            for start, end in authors(tag[0]):
                words = (token for s in _running(tag[0][start:end], tag.start() + start, True) for token in s.tokens)
                yield from [Sentence(tokens) for tokens in [tuple(words)] if tokens]
        if name in _HIDDEN and not is_empty:
            hidden = max(0, hidden + (-1 if closes else 1))
        is_wrapped = name in ("p", "headline") and not closes
        offset = tag.end()
    yield from _running("" if hidden else text[offset:], offset, False)


def _running(text: str, offset: int, is_wrapped: bool) -> Iterator[Sentence]:
    """Newswire is wrapped at a fixed width. An entity such as &amp; stays in one piece."""
    plain = _ENTITY.sub(lambda entity: "x" * len(entity[0]), regex.sub(r"[\r\n]", " ", text) if is_wrapped else text)
    for sentence in segment(plain):
        yield Sentence(tuple(Token(offset + start, offset + end) for start, end in sentence.tokens))
