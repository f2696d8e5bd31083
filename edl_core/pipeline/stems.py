"""For guidelines under which a name ends where its stem does."""

from dataclasses import replace

from edl_core.reading import Reader
from edl_core.text import Document, Mention, Span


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
