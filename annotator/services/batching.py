"""Goes through many rows a few at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from django.db.models import QuerySet

from annotator.models import Document

T = TypeVar("T")
BATCH = 100


def chunks(items: Iterable[T], size: int = 900) -> Iterator[list[T]]:
    """Short enough for one query's parameters."""
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk


def batches(documents: QuerySet[Document], newest_first: bool = False) -> Iterator[list[Document]]:
    """With their text, and no cursor left open: on SQLite one would block this connection's own writes."""
    ordered = rest = documents.select_related("content").order_by("-pk" if newest_first else "pk")
    while batch := list(rest[:BATCH]):
        yield batch
        rest = ordered.filter(pk__lt=batch[-1].pk) if newest_first else ordered.filter(pk__gt=batch[-1].pk)


def in_batches(documents: QuerySet[Document]) -> Iterator[Document]:
    return (document for batch in batches(documents) for document in batch)
