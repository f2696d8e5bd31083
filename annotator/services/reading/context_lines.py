"""A stretch of a sentence with its sounds and glosses, as lists show a word or a name in context."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from typing import NotRequired, TypedDict

import regex

from annotator.models import Document
from annotator.services.reading import context_readings
from edl_core.reading import Gloss, Reader, Word
from edl_core.text import Span, is_word_or_number

CONTEXT_WORDS = 4
"""How many words are shown on either side of what was looked for."""
RIGHT_TO_LEFT_WEIGHT = 2
"""A right-to-left letter outweighs this many others, so that a few Latin names do not turn an Urdu sentence round."""

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_LEFT_TO_RIGHT = regex.compile(r"\p{Bidi_Class=L}")


class ContextWord(TypedDict):
    text: str
    roman: str
    gloss: Gloss | None
    """Its best gloss. In JSON, that is a list of the text, the kind and the source."""
    hit: bool
    """Whether it is part of what was looked for."""
    is_punctuation: bool
    """Punctuation takes the direction of its sentence."""


class ContextLine(TypedDict):
    document: int
    name: str
    """The document's name."""
    sentence: int
    words: list[ContextWord]
    rtl: bool
    start: NotRequired[int]
    """Where the span starts, in a line that was made for a span."""


def is_right_to_left(text: str) -> bool:
    weight = RIGHT_TO_LEFT_WEIGHT * len(_RIGHT_TO_LEFT.findall(text, concurrent=False))
    return weight > 0 and weight > len(_LEFT_TO_RIGHT.findall(text, concurrent=False))


def _token_spans(document: Document, position: int) -> list[Span]:
    offsets = document.content.tokens[position]  # a start, an end, the next start, and so on
    return list(zip(offsets[::2], offsets[1::2], strict=True))


def words_at(document: Document, position: int, reader: Reader) -> list[Word]:
    """The words of the sentence at that position, each read alone. That is quicker, and is what a search matches."""
    forms = [document.text[start:end] for start, end in _token_spans(document, position)]
    words_by_form = reader.words(forms)
    return [words_by_form[form] for form in forms]


def words_in_context(document: Document, position: int, reader: Reader) -> list[Word]:
    """The words of the sentence at that position, with the glosses that the room shows for them."""
    (words,) = reader.sentences(document.as_text([position]), context_readings.stored_glosses(document, [position]))
    return words


def line(
    document: Document, position: int, words: Sequence[Word], hits: Collection[int], context: int = CONTEXT_WORDS
) -> ContextLine:
    """`words` are those of the whole sentence, and `hits` the indexes of the ones that were looked for."""
    first = max(0, min(hits, default=0) - context)
    last = max(hits, default=0) + context
    shown = [_context_word(word, is_hit=i in hits) for i, word in enumerate(words[first : last + 1], start=first)]
    return ContextLine(
        document=document.pk,
        name=document.name,
        sentence=position,
        words=shown,
        rtl=is_right_to_left("".join(word.text for word in words)),
    )


def _context_word(word: Word, is_hit: bool) -> ContextWord:
    return ContextWord(
        text=word.text,
        roman=word.roman,
        gloss=word.glosses[0] if word.glosses else None,
        hit=is_hit,
        is_punctuation=not is_word_or_number(word.text),
    )


def line_around(document: Document, start: int, end: int, reader: Reader) -> ContextLine:
    """The line for a span of the text, in the sentence where it starts."""
    sentences = document.content.tokens
    sentences_before = bisect_right(sentences, start, key=lambda offsets: offsets[-1])
    position = min(sentences_before, len(sentences) - 1)
    hits = []
    for i, (token_start, token_end) in enumerate(_token_spans(document, position)):
        if token_start < end and start < token_end:
            hits.append(i)
    context_line = line(document, position, words_in_context(document, position, reader), hits)
    context_line["start"] = start
    return context_line
