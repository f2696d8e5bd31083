"""The stored readings of documents in context. A worker makes them: see context_source.py."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from datetime import datetime
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache, cached
from django.db.models import QuerySet

from annotator.models import ContextReading, Document
from annotator.services import repeated
from edl_core import text
from edl_core.reading import InContext
from edl_core.reading.in_context import Meaning

KEPT_TOKENS = 40_000
"""How much of the readings a process keeps in memory: an article for each annotator of a large team."""
_LOOKED_UP = "looked_up_readings"
"""The attribute of a document that `look_up` sets."""


class Made(NamedTuple):
    glossary: str
    """Its name, or `for_models_only` of that."""
    at: datetime


class Excerpt(NamedTuple):
    """Some of a document's sentences, at their own offsets in its whole text."""

    document: text.Document
    in_context: InContext | None


def for_models_only(glossary: str) -> str:
    """Marks a reading whose names are not spelled from their sound. To the room it is then out of date."""
    return f"{glossary} plain"


def last_made(document: Document) -> Made | None:
    rows = getattr(document, _LOOKED_UP, None)
    if rows is None:
        rows = _without_meanings((document.pk,))
    return Made(rows[0].glossary, rows[0].made_at) if rows else None


def look_up(documents: Sequence[Document]) -> None:
    """In one query, for a batch that is about to be read. These objects will not see a later reading."""
    rows = {row.pk: row for row in _without_meanings(tuple(document.pk for document in documents))}
    for document in documents:
        setattr(document, _LOOKED_UP, [rows[document.pk]] if document.pk in rows else [])


@repeated.rows
def _without_meanings(document_ids: tuple[int, ...]) -> QuerySet[ContextReading]:
    return ContextReading.objects.filter(document__in=document_ids).only("glossary", "made_at")


def _size_in_cache(meanings: Sequence[Any] | None) -> int:
    """A reading that is longer than the cache is kept too, alone."""
    tokens = sum(map(len, meanings or ()))
    return min(1 + tokens, KEPT_TOKENS)


@cached(LRUCache(KEPT_TOKENS, getsizeof=_size_in_cache), lock=Lock())
def _meanings(document_id: int, made_at: datetime) -> Sequence[Any] | None:
    """`made_at` only ends the life of what is cached."""
    return ContextReading.objects.filter(document=document_id).values_list("meanings", flat=True).first()


def _stored_sentences(document: Document, positions: Iterable[int] | None) -> Sequence[Any] | None:
    made = last_made(document)
    meanings = _meanings(document.pk, made.at) if made else None
    if meanings is None or positions is None:
        return meanings
    return [meanings[position] for position in positions]


def stored(document: Document, positions: Iterable[int] | None = None) -> InContext | None:
    """That of the sentences at these positions, or of all. It may be from an earlier glossary."""
    sentences = _stored_sentences(document, positions)
    return None if sentences is None else InContext.from_json(sentences)


def stored_glosses(document: Document, positions: Iterable[int] | None = None) -> InContext | None:
    """The same without each token's nearest words, which are most of it and are never shown."""
    sentences = _stored_sentences(document, positions)
    if sentences is None:
        return None
    return InContext([list(map(_glosses_only, sentence)) for sentence in sentences])


def _glosses_only(token: Sequence[Any]) -> Meaning:
    glosses, _near, *links = token
    return Meaning.from_json([glosses, (), *links])


def around(document: Document, spans: Iterable[text.Span]) -> Excerpt:
    """The sentences that the spans touch, so that a name in a long document costs no more than one in a short one."""
    sentences = document.content.tokens
    touched: set[int] = set()
    for start, end in spans:
        first = min(bisect_right(sentences, start, key=lambda offsets: offsets[-1]), len(sentences) - 1)
        last = bisect_left(sentences, end, key=lambda offsets: offsets[0])
        touched.update(range(first, max(last, first + 1)))
    positions = sorted(touched)
    return Excerpt(document.as_text(positions), stored(document, positions))
