"""Goes through many rows a few at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from django.db.models import QuerySet

from annotator.limits import IDS_PER_QUERY
from annotator.models import Document

T = TypeVar("T")
BATCH = 100
"""How many documents are in memory at once, with their text."""


def chunks(items: Iterable[T], size: int = IDS_PER_QUERY) -> Iterator[list[T]]:
    """Short enough for one query's parameters."""
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk


def batches(documents: QuerySet[Document]) -> Iterator[list[Document]]:
    """With their text, and no cursor left open: on SQLite one would block this connection's own writes."""
    ordered = documents.select_related("content").order_by("pk")
    rest = ordered
    while batch := list(rest[:BATCH]):
        yield batch
        rest = ordered.filter(pk__gt=batch[-1].pk)


def in_batches(documents: QuerySet[Document]) -> Iterator[Document]:
    for batch in batches(documents):
        yield from batch
