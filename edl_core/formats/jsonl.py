"""Our own format: a JSON document a line, losing nothing."""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Annotated, Any, Literal, Self, TextIO

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from edl_core.errors import EdlError
from edl_core.formats.records import Record, Text, read_records
from edl_core.formats.source import MAX_DOCUMENT_CHARACTERS, Source
from edl_core.formats.written import Written
from edl_core.text import Document, Mention, Sentence, Span, Token, language_code, segment
from edl_core.text.stretches import reviewed_sentences

VERSION = 1
_DOCCANO = ("label", "labels", "entities", "annotations")


class _Mention(Record):
    start: int
    end: int
    type: Text = Field(min_length=1, max_length=30, pattern=r"^\S+$")
    mention_type: Annotated[Literal["NAM", "NOM"], BeforeValidator(lambda v: str(v).upper())] = "NAM"
    kb_id: Annotated[Text, Field(max_length=200), AfterValidator(lambda v: v.strip() or None)] | None = None
    translation: Text = Field("", max_length=300)
    origin: Text = Field("", max_length=20)
    confidence: float | None = Field(None, allow_inf_nan=False)
    alt_ids: tuple[Text, ...] = ()


class _Document(Record):
    format: int = Field(VERSION, le=VERSION, validation_alias="format_version")
    id: Text = Field("", max_length=200)
    text: Text = Field(max_length=MAX_DOCUMENT_CHARACTERS)
    lang: str = ""
    genre: Text = Field("", max_length=50)
    translation: Text = ""
    sentences: list[Annotated[list[Span], Field(min_length=1)]] = []
    mentions: list[_Mention] | None = None
    reviewed: list[Span] | None = None
    skipped: list[Span] = []
    rejected: list[Span] = []
    annotator: Text = Field("", max_length=100)
    partial: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_doccano(cls, data: Any) -> Any:
        """doccano exports text that nobody has opened with an empty list too, so that means "not annotated"."""
        if not isinstance(data, dict) or "mentions" in data:
            return data
        given = next((own for name in _DOCCANO if isinstance(own := data.get(name), list) and own), [])
        spans = [_doccano_span(span) for span in given if not isinstance(span, str)]  # strings class whole texts
        return {"text": data.get("data")} | data | ({"mentions": spans} if spans else {})

    @model_validator(mode="after")
    def _check(self) -> Self:
        tokens = [token for sentence in self.sentences for token in sentence]
        spans = [(m.start, m.end) for m in self.mentions or []]
        for start, end in [*spans, *tokens, *(self.reviewed or []), *self.skipped, *self.rejected]:
            if not 0 <= start < end <= len(self.text):
                raise ValueError(f"the span [{start}, {end}] is not within the {len(self.text)} characters of text")
        if any(a[1] > b[0] for a, b in pairwise(tokens)):
            raise ValueError("the tokens in “sentences” overlap or are out of order")
        try:
            self.lang = self.lang and language_code(self.lang)
        except EdlError as error:
            raise ValueError(str(error).rstrip(".")) from error
        return self


def _doccano_span(span: Any) -> Any:
    if isinstance(span, dict):
        span = [span.get(name) for name in ("start_offset", "end_offset", "label")]
    if not isinstance(span, list) or len(span) != 3:
        return span
    return {"start": span[0], "end": span[1], "type": "_".join(str(span[2]).split())}


def read(source: Source) -> Iterator[Document]:
    for position, (_, record) in enumerate(read_records(source, _Document), start=1):
        yield Document(
            id=record.id or f"{source.stem}-{position}",
            text=record.text,
            lang=record.lang,
            genre=record.genre,
            translation=record.translation,
            sentences=tuple(Sentence(tuple(Token(*t) for t in tokens)) for tokens in record.sentences),
            mentions=tuple(Mention(**m.model_dump()) for m in record.mentions or []),
            annotated=record.mentions is not None or record.reviewed is not None,
            reviewed=None if record.reviewed is None else tuple(record.reviewed),
            skipped=tuple(record.skipped),
            rejected=tuple(record.rejected),
            annotator=record.annotator,
            partial=record.partial,
        )


def as_record(document: Document) -> dict[str, Any]:
    record: dict[str, Any] = {"id": document.id, "text": document.text}
    record |= _filled(document, "lang", "genre", "translation", "skipped", "rejected", "annotator", "partial")
    if document.annotated:
        record["mentions"] = [
            {"start": m.start, "end": m.end, "text": document.surface(m), "type": m.type}
            | {"mention_type": m.mention_type, "kb_id": m.kb_id}
            | _filled(m, "translation", "origin", "confidence", "alt_ids")
            for m in document.mentions
        ]
    if document.reviewed is not None:
        record["reviewed"] = document.reviewed
    if document.sentences and document.sentences != segment(document.text):
        record["sentences"] = [sentence.tokens for sentence in document.sentences]
    return record | {"format_version": VERSION}


def _filled(item: object, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(item, name))}


def write_record(record: dict[str, Any], out: TextIO) -> None:
    out.write(json.dumps(record, ensure_ascii=False) + "\n")


def write(documents: Iterable[Document], out: TextIO) -> Written:
    written = Written()
    for document in documents:
        write_record(as_record(document), out)
        mentions = document.mentions if document.annotated else ()
        written.add_document(len(reviewed_sentences(document)), mentions, with_links=True)
    return written
