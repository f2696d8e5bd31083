"""Token-and-tag JSONL, a sentence a line, as Hugging Face `datasets` loads it for token classification."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Self, TextIO

import regex
from pydantic import AliasChoices, Field, model_validator

from edl_core.formats import conll, jsonl
from edl_core.formats.flat import Row, document_of, flattened
from edl_core.formats.records import Record, Text, read_records
from edl_core.formats.source import Source
from edl_core.formats.written import Written
from edl_core.text import Document


class _Sentence(Record):
    document: Text = Field("", max_length=200)
    tokens: list[Text] = Field(min_length=1, max_length=100_000)
    tags: list[Text] = Field(validation_alias=AliasChoices("ner_tags", "tags"))

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.tokens) != len(self.tags) or not all(map(str.strip, self.tokens)):
            raise ValueError("needs one tag for each token, and no empty token")
        if not all(map(conll.TAG.fullmatch, self.tags)):
            raise ValueError("its tags must be names such as B-PER and O, not numbers")
        return self


def looks_like(source: Source) -> bool:
    return regex.match(r'(?i)\s*\{(?=.*"tokens"\s*:\s*\[\s*").*"(ner_)?tags"\s*:', source.head) is not None


def read(source: Source) -> Iterator[Document]:
    def name(numbered: tuple[int, tuple[int, _Sentence]]) -> str:
        position, (_, sentence) = numbered
        return sentence.document or f"{source.stem}-{position // conll.SENTENCES_PER_DOCUMENT + 1}"

    for document, own in groupby(enumerate(read_records(source, _Sentence)), name):
        rows = [[Row(line, w, t.upper()) for w, t in zip(s.tokens, s.tags, strict=True)] for _, (line, s) in own]
        yield document_of(document, rows, source)


def write(documents: Iterable[Document], out: TextIO) -> Written:
    written = Written()
    for document in documents:
        for number, (_, words, tags) in enumerate(flattened(document, written), start=1):
            record = {"id": f"{document.id}-{number}", "document": document.id, "tokens": words, "ner_tags": tags}
            jsonl.write_record(record, out)
    return written
