"""The engine's English for the names that people have confirmed."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet

from annotator.models import Document, Layer, Mention
from annotator.services import repeated
from annotator.services.reading.english_names import with_english
from annotator.services.reading.readers import readers_within
from annotator.services.visibility.visibility import Visibility
from edl_core import text

_answering_a_poll = threading.Lock()


@contextmanager
def turn_of_a_poll() -> Iterator[bool]:
    """Whether this poll may have its English now. One at a time does, and the others ask again at their next.

    It is the costliest part of a poll, and every edit outdates it. On a busy server, saves would queue behind it.
    """
    has_turn = _answering_a_poll.acquire(blocking=False)
    try:
        yield has_turn
    finally:
        if has_turn:
            _answering_a_poll.release()


def english_by_span(document: Document, layers: list[Layer], visibility: Visibility) -> dict[str, str]:
    """By `start-end`. Where layers differ over a span's type or link, the first of them decides."""
    mentions: dict[text.Span, text.Mention] = {}
    for layer in layers:
        for start, end, type, mention_type, link, translation in _mentions_in(layer.pk):
            mention = text.Mention(start, end, type, mention_type, link or None, translation)
            mentions.setdefault(mention.span, mention)
    named = with_english(document, list(mentions.values()), readers_within(visibility)(document.lang))
    return {f"{mention.start}-{mention.end}": mention.english for mention in named if mention.english}


@repeated.values
def _mentions_in(layer_id: int) -> QuerySet[Mention, Any]:
    in_order = Mention.objects.filter(layer=layer_id).order_by("start", "end")
    return in_order.values_list("start", "end", "type", "mention_type", "link", "translation")
