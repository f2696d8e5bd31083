"""Finds words across the corpus, and shows them in context with their sounds and glosses."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from annotator.models import Document, Project
from annotator.services import layers
from annotator.services.batching import in_batches
from annotator.services.lines import CONTEXT_WORDS, line, words_at
from annotator.services.reading import reader_for, readers_for
from edl_core.reading import Reader, Word
from edl_core.reading.affixes import MIN_STEM_BITS
from edl_core.reading.glossary import MAX_COUNT
from edl_core.text import loose_key, phrase_key, segment

MAX_QUERY_WORDS = 8
MAX_OCCURRENCES = 500
MAX_ENDING = 4
"""A word that is a name plus this many characters may be a form of it, though no such affix is known."""


def search(
    project: Project, q: str, limit: int, offset: int = 0, context: int = CONTEXT_WORDS, blind: bool = False
) -> dict[str, Any]:
    """The sentences that have every word of the query, in script, romanization or English."""
    readers = readers_for(project, blind)
    reader = readers(project.lang)
    groups = [reader.search_keys(typed) for typed in phrase_key(q).split()[:MAX_QUERY_WORDS]]
    places, total = reader.glossary.sentences_with(groups, limit, offset) if reader.glossary else ([], 0)
    rows = project.documents.filter(name__in={place.document for place in places}).select_related("content").order_by()
    documents, wanted, lines = {row.name: row for row in rows}, set().union(*groups), []
    for name, position in places:
        if (document := documents.get(name)) and position < document.sentence_count:  # or it has been deleted since
            words = words_at(document, position, readers(document.lang))
            lines.append(line(document, position, words, [i for i, w in enumerate(words) if w.key in wanted], context))
    return {"total": total, "has_more": total == MAX_COUNT, "lines": lines}


def occurrences(person: str, document: Document, start: int, end: int, everywhere: bool) -> list[dict[str, Any]]:
    """The other places of a name, inflected or not, in this document or in all that the person has a layer on.

    Each has the `slot` that an edit would fill, what it holds now, and whether the match is a `sure` one.
    """
    project, reader = document.project, reader_for(document.project, document.lang, document.is_blind)
    surface = document.text[start:end]
    forms = [surface[a:b] for sentence in segment(surface) for a, b in sentence.tokens]
    if not forms:
        return []
    name = list(map(reader.words(forms).__getitem__, forms))
    others = project.documents.filter(layers__name=person, lang=document.lang).exclude(pk=document.pk)
    found: list[dict[str, Any]] = []
    for row in chain([document], in_batches(others) if everywhere else ()):
        matches = [
            m for m in _matches(row, name, reader) if row != document or not (m["start"] < end and start < m["end"])
        ]
        slots = layers.snapshot(row.layers.filter(name=person).first())["slots"] if matches else {}
        spans = [(*map(int, slot[5:].split("-")), slot) for slot, value in slots.items() if isinstance(value, dict)]
        for match in matches:
            slot = f"span:{match['start']}-{match['end']}"
            touches_name = any(a < match["end"] and match["start"] < b and other != slot for a, b, other in spans)
            status = slots.get(f"sentence:{match['sentence']}")
            found.append(
                match | {"slot": slot, "value": slots.get(slot), "in_other_name": touches_name, "status": status}
            )
        if len(found) >= MAX_OCCURRENCES:
            break
    return found[:MAX_OCCURRENCES]


def _matches(document: Document, name: list[Word], reader: Reader) -> Iterator[dict[str, Any]]:
    text = document.as_text()
    for position, sentence in enumerate(text.sentences):
        forms = text.words(sentence)
        keys = [loose_key(form) for form in forms]
        for first in range(len(keys) - len(name) + 1):
            fits = [_fits(word, key, reader) for word, key in zip(name, keys[first:], strict=False)]
            if None not in fits:
                hits = range(first, first + len(name))
                sure = all(fits) and forms[first].islower() <= name[0].text.islower()
                span = {
                    "start": sentence.tokens[first].start,
                    "end": sentence.tokens[hits[-1]].end,
                    "sure": sure,
                }
                yield line(document, position, words_at(document, position, reader), hits) | span


def _fits(word: Word, key: str, reader: Reader) -> bool | None:
    """True for the word or a known inflection of it, False for what may be one, and None for another word."""
    if word.key in reader.stems(key) or word.stem in reader.stems(key):
        return True
    is_long = reader.affixes.bits(word.stem) >= MIN_STEM_BITS
    has_ending = (key.startswith(word.stem) or key.endswith(word.stem)) and len(key) - len(word.stem) <= MAX_ENDING
    shares_stem = any(stem in reader.stems(key) for stem in reader.stems(word.key)[1:2])
    return False if shares_stem or (is_long and has_ending) else None
