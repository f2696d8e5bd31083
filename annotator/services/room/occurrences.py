"""A name's other places, for “apply everywhere”."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple

from annotator.models import Document
from annotator.services.batching import in_batches
from annotator.services.layers import layers
from annotator.services.reading.context_lines import line, words_at
from annotator.services.reading.readers import readers_within
from annotator.services.visibility.visibility import in_document
from edl_core.reading import Reader, Word
from edl_core.reading.forms import Form, form_of, stem_span
from edl_core.text import SpanIndex, Token, loose_key, segment

MAX_OCCURRENCES = 500


class _Name(NamedTuple):
    words: list[Word]
    is_stem: bool
    """It leaves affixes out, and so must its other places."""


def occurrences(person: str, document: Document, start: int, end: int, everywhere: bool) -> list[dict[str, Any]]:
    """The other places of a name, inflected or not, in this document or in all that the person has a layer on.

    Each has the `slot` that an edit would fill, what it holds now, and whether the match is a `sure` one.
    """
    project, reader = document.project, readers_within(in_document(document, person))(document.lang)
    name = _name_at(document, start, end, reader)
    if not name.words:
        return []
    others = project.documents.filter(layers__name=person, lang=document.lang).exclude(pk=document.pk)
    found: list[dict[str, Any]] = []
    for row in chain([document], in_batches(others) if everywhere else ()):
        matches = _matches(row, name, reader)
        if row == document:
            matches = (match for match in matches if match["end"] <= start or end <= match["start"])
        found += _with_slots(list(islice(matches, MAX_OCCURRENCES - len(found))), row, person)
        if len(found) == MAX_OCCURRENCES:
            break
    return found


def _name_at(document: Document, start: int, end: int, reader: Reader) -> _Name:
    surface = document.text[start:end]
    forms = [surface[token.start : token.end] for sentence in segment(surface) for token in sentence.tokens]
    words = reader.words(forms)
    token_edges = set(chain.from_iterable(document.content.tokens))
    cuts_a_word = not token_edges.issuperset((start, end))
    return _Name([words[form] for form in forms], is_stem=cuts_a_word or document.project.drops_affixes)


def _matches(document: Document, name: _Name, reader: Reader) -> Iterator[dict[str, Any]]:
    text = document.as_text()

    @cache
    def form_at(position_in_name: int, spelling: str) -> Form | None:
        return form_of(name.words[position_in_name], loose_key(spelling), reader)

    for position, sentence in enumerate(text.sentences):
        spellings, words = text.words(sentence), None
        for first in range(len(spellings) - len(name.words) + 1):
            hits = range(first, first + len(name.words))
            forms = [form for hit in hits if (form := form_at(hit - first, spellings[hit]))]
            if len(forms) < len(hits):
                continue
            words = words or words_at(document, position, reader)
            opening, closing = sentence.tokens[first], sentence.tokens[hits[-1]]
            start, end = opening.start, closing.end
            if name.is_stem:
                start = opening.start + stem_span(words[first], forms[0].stem)[0]
                end = closing.start + stem_span(words[hits[-1]], forms[-1].stem)[1]
            lacks_capital = spellings[first].islower() and not name.words[0].text.islower()
            is_sure = all(form.is_sure for form in forms) and not lacks_capital
            if start < end:
                yield line(document, position, words, hits) | {"start": start, "end": end, "sure": is_sure}


def _with_slots(matches: list[dict[str, Any]], document: Document, person: str) -> Iterator[dict[str, Any]]:
    """Each match with what the person's layer has there."""
    slots = layers.snapshot(document.layers.filter(name=person).first())["slots"] if matches else {}
    names = SpanIndex(_span_of(slot) for slot, value in slots.items() if isinstance(value, dict))
    for match in matches:
        span = match["start"], match["end"]
        slot = f"span:{match['start']}-{match['end']}"
        yield match | {
            "slot": slot,
            "value": slots.get(slot),
            "in_other_name": any(other != span for other in names.overlapping(*span)),
            "status": slots.get(f"sentence:{match['sentence']}"),
        }


def _span_of(slot: str) -> Token:
    start, end = slot.removeprefix("span:").split("-")
    return Token(int(start), int(end))
