"""Trims the edges of the engine's names: to the stem where the guidelines ask, and always to what is spelled."""

from dataclasses import replace
from itertools import chain

from edl_core.reading import Reader
from edl_core.text import Document, Mention, Span, loose_key
from edl_core.text.bio import token_range


def without_affixes(document: Document, reader: Reader) -> Document:
    """The engine's names lose the known prefixes of their first word, and the known suffixes of their last."""
    stem_starts = {}  # by the start of its token
    stem_ends = {}  # by the end of its token
    for sentence, words in zip(document.sentences, reader.sentences(document), strict=True):
        for token, word in zip(sentence.tokens, words, strict=True):
            if word.split:
                start, end = word.text_span(word.split)
                stem_starts[token.start] = token.start + start
                stem_ends[token.end] = token.start + end

    by_span: dict[Span, Mention] = {}  # two names may shrink to the same span
    for mention in document.mentions:
        start = stem_starts.get(mention.start, mention.start)
        end = stem_ends.get(mention.end, mention.end)
        if start < end and mention.origin != "imported":
            mention = replace(mention, start=start, end=end)
        by_span[mention.span] = mention
    return replace(document, mentions=tuple(by_span.values()))


def without_silent_edges(document: Document) -> Document:
    """The engine's names lose a first or last token that spells nothing, such as a lone tatweel in Arabic."""
    tokens = list(chain.from_iterable(sentence.tokens for sentence in document.sentences))
    trimmed: dict[Span, Mention] = {}
    for mention in document.mentions:
        inside = [tokens[position] for position in token_range(tokens, *mention.span)]
        spelling = [token for token in inside if loose_key(document.text[token.start : token.end])]
        if mention.origin == "imported" or spelling == inside:
            trimmed[mention.span] = mention
        elif spelling:
            span = max(mention.start, spelling[0].start), min(mention.end, spelling[-1].end)
            trimmed.setdefault(span, replace(mention, start=span[0], end=span[1]))
    return replace(document, mentions=tuple(trimmed.values()))
