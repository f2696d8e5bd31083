"""A stretch of a sentence with its sounds and glosses, as lists show a word or a name in context."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from typing import Any

import regex

from annotator.models import Document
from edl_core.reading import Reader, Word
from edl_core.text import is_word_or_number

CONTEXT_WORDS = 4

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_LEFT_TO_RIGHT = regex.compile(r"\p{Bidi_Class=L}")


def is_right_to_left(text: str) -> bool:
    """A few Latin names do not turn an Urdu sentence round."""
    return 2 * len(_RIGHT_TO_LEFT.findall(text)) > len(_LEFT_TO_RIGHT.findall(text))


def words_at(document: Document, position: int, reader: Reader) -> list[Word]:
    flat = document.content.tokens[position]
    forms = [document.text[start:end] for start, end in zip(flat[::2], flat[1::2], strict=True)]
    return list(map(reader.words(forms).__getitem__, forms))


def line(
    document: Document, position: int, words: Sequence[Word], hits: Collection[int], context: int = CONTEXT_WORDS
) -> dict[str, Any]:
    first, last = max(0, min(hits, default=0) - context), min(len(words), max(hits, default=0) + 1 + context)
    shown = [
        {"text": w.text, "roman": w.roman, "gloss": w.glosses[0] if w.glosses else None, "hit": i in hits}
        | {"is_punctuation": not is_word_or_number(w.text)}  # it takes its sentence's direction
        for i, w in enumerate(words[first:last], start=first)
    ]
    rtl = is_right_to_left("".join(word.text for word in words))
    return {"document": document.pk, "name": document.name, "sentence": position, "words": shown, "rtl": rtl}


def line_around(document: Document, start: int, end: int, reader: Reader) -> dict[str, Any]:
    tokens = document.content.tokens
    position = min(bisect_right(tokens, start, key=lambda flat: flat[-1]), len(tokens) - 1)
    flat = tokens[position]
    hits = [i for i, (a, b) in enumerate(zip(flat[::2], flat[1::2], strict=True)) if a < end and start < b]
    return line(document, position, words_at(document, position, reader), hits) | {"start": start}
