"""Token-and-tag JSONL, a sentence a line, as Hugging Face `datasets` loads it for token classification."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Self, TextIO

import regex
from pydantic import AliasChoices, Field, model_validator

from edl_core.formats import conll, jsonl
from edl_core.formats.flat import Row, document_of, flattened
from edl_core.formats.limits import MAX_ID_CHARACTERS
from edl_core.formats.records import Record, Text, read_records
from edl_core.formats.source import Source
from edl_core.formats.written import Written
from edl_core.text import Document

_MAX_TOKENS_PER_LINE = 100_000
_OBJECT_WITH_TOKENS_AND_TAGS = regex.compile(r'(?i)\s*\{(?=.*"tokens"\s*:\s*\[\s*").*"(ner_)?tags"\s*:')


class _Sentence(Record):
    document: Text = Field("", max_length=MAX_ID_CHARACTERS)
    tokens: list[Text] = Field(min_length=1, max_length=_MAX_TOKENS_PER_LINE)
    tags: list[Text] = Field(validation_alias=AliasChoices("ner_tags", "tags"))

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.tokens) != len(self.tags) or not all(map(str.strip, self.tokens)):
            raise ValueError("needs one tag for each token, and no empty token")
        if not all(map(conll.TAG.fullmatch, self.tags)):
            raise ValueError("its tags must be names such as B-PER and O, not numbers")
        return self


def looks_like(source: Source) -> bool:
    return _OBJECT_WITH_TOKENS_AND_TAGS.match(source.head) is not None


def read(source: Source) -> Iterator[Document]:
    for name, named_sentences in groupby(_sentences(source), key=itemgetter(0)):
        sentences = [rows for _, rows in named_sentences]
        yield document_of(name, sentences, source)


def _sentences(source: Source) -> Iterator[tuple[str, list[Row]]]:
    """Each sentence with the id of its document. Those that name none are grouped as a CoNLL file's are."""
    stem = source.stem
    for position, (line, record) in enumerate(read_records(source, _Sentence)):
        document_number = position // conll.SENTENCES_PER_DOCUMENT + 1
        rows = [Row(line, word, tag.upper()) for word, tag in zip(record.tokens, record.tags, strict=True)]
        yield record.document or f"{stem}-{document_number}", rows


def write(documents: Iterable[Document], out: TextIO) -> Written:
    written = Written()
    for document in documents:
        for number, sentence in enumerate(flattened(document, written), start=1):
            record = {
                "id": f"{document.id}-{number}",
                "document": document.id,
                "tokens": sentence.words,
                "ner_tags": sentence.tags,
            }
            jsonl.write_record(record, out)
    return written
