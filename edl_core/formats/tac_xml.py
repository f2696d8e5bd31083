"""TAC's newswire and forum documents. Offsets count the markup, so the text is the file as it is.

Only the running text and the posts' authors become sentences, which hides the rest from the room and the tagger.
The files are often not well-formed XML.
"""

from collections.abc import Iterator
from itertools import pairwise

import regex

from edl_core.formats.limits import DOCUMENT_TOO_LONG, MAX_DOCUMENT_CHARACTERS, MAX_ID_CHARACTERS, MAX_LINE_CHARACTERS
from edl_core.formats.source import Source
from edl_core.text import Document, Mention, Sentence, Token
from edl_core.text.markup import AUTHOR, authors
from edl_core.text.segment import segment_at

_DOCUMENT_START = regex.compile(r"(?i)<doc[\s>]")
_DOCUMENT_ID = regex.compile(
    rf"(?i)<doc\s[^<>]{{0,200}}?\bid=[\"'](?P<id>[^\"'<>]{{1,{MAX_ID_CHARACTERS}}})"
    rf"|<docid>\s*(?P<id>[^<\s]{{1,{MAX_ID_CHARACTERS}}})"
)
_POST = regex.compile(r"(?i)<post\b")
_TAG = regex.compile(r"<(?P<closing>/?)(?P<name>[A-Za-z_?!][\w:.-]*)[^<>]{0,2000}?(?P<empty>/?)>")
_ENTITY = regex.compile(r"&#?\w{1,8};")
_HIDDEN_ELEMENTS = {"quote", "docid", "docno", "doctype", "date_time", "datetime"}
_WRAPPED_ELEMENTS = ("p", "headline")
"""Newswire is wrapped at a fixed width, so a line break in these ends no sentence."""


def read(source: Source) -> Iterator[Document]:
    texts = _split_documents(source.whole(limit=MAX_LINE_CHARACTERS))
    line = 1
    for position, text in enumerate(texts, start=1):
        default_id = source.stem if len(texts) == 1 else f"{source.stem}-{position}"
        stated_id = _DOCUMENT_ID.search(text)
        name = stated_id["id"] if stated_id else default_id
        if len(text) > MAX_DOCUMENT_CHARACTERS:
            source.refuse(DOCUMENT_TOO_LONG, line)
        elif sentences := tuple(_sentences(text)):
            yield _document(name, text, sentences)
        else:
            source.note(f"“{name}” has nothing but markup.", line)
        line += text.count("\n")


def _split_documents(file_text: str) -> list[str]:
    """Whatever comes before the first <DOC> is a part of the first document."""
    starts = [tag.start() for tag in _DOCUMENT_START.finditer(file_text)]
    bounds = [0, *starts[1:], len(file_text)]
    return [file_text[start:end] for start, end in pairwise(bounds)]


def _document(name: str, text: str, sentences: tuple[Sentence, ...]) -> Document:
    """The authors of posts come marked as names, and only they are reviewed."""
    sentence_starts = {sentence.start for sentence in sentences}
    author_spans = tuple((start, end) for start, end in authors(text) if start in sentence_starts)
    return Document(
        id=name,
        text=text,
        genre="forum" if _POST.search(text) else "news",
        sentences=sentences,
        mentions=tuple(Mention(start, end, type="PER", origin=AUTHOR) for start, end in author_spans),
        annotated=bool(author_spans),
        reviewed=author_spans or None,
    )


def _sentences(text: str) -> Iterator[Sentence]:
    hidden_depth = 0
    is_wrapped = False
    offset = 0
    for tag in _TAG.finditer(text):
        if hidden_depth == 0:
            yield from _running_text(text[offset : tag.start()], offset, is_wrapped)
            yield from _author_sentences(tag.group(), tag.start())
        name = tag["name"].lower()
        if name in _HIDDEN_ELEMENTS and not tag["empty"]:
            if not tag["closing"]:
                hidden_depth += 1
            elif hidden_depth > 0:
                hidden_depth -= 1
        is_wrapped = name in _WRAPPED_ELEMENTS and not tag["closing"]
        offset = tag.end()
    if hidden_depth == 0:
        yield from _running_text(text[offset:], offset, is_wrapped=False)


def _author_sentences(tag: str, offset: int) -> Iterator[Sentence]:
    """An author's name is one sentence, whatever punctuation it has."""
    for start, end in authors(tag):
        tokens: list[Token] = []
        for part in _running_text(tag[start:end], offset + start, is_wrapped=True):
            tokens += part.tokens
        if tokens:
            yield Sentence(tuple(tokens))


def _running_text(text: str, offset: int, is_wrapped: bool) -> Iterator[Sentence]:
    if is_wrapped:
        text = text.replace("\r", " ").replace("\n", " ")
    # An entity such as &amp; is disguised as a word of the same length, so that it stays in one piece.
    text = _ENTITY.sub(lambda entity: "x" * len(entity.group()), text)
    return segment_at(text, offset)
