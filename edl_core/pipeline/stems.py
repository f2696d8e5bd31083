"""For guidelines under which a name ends where its stem does."""

from dataclasses import replace

from edl_core.reading import Reader
from edl_core.text import Document, Mention, letters


def without_affixes(document: Document, reader: Reader) -> Document:
    """The engine's names lose the known prefixes of their first word, and the known suffixes of their last."""
    starts, ends = {}, {}
    for sentence, words in zip(document.sentences, reader.sentences(document), strict=True):
        for token, word in zip(sentence.tokens, words, strict=True):
            if word.split:
                starts[token.start], ends[token.end] = (
                    token.start + len("".join(letters(word.text)[:at])) for at in word.letter_range(word.split)
                )

    def bare(mention: Mention) -> Mention:
        start, end = starts.get(mention.start, mention.start), ends.get(mention.end, mention.end)
        return replace(mention, start=start, end=end) if start < end and mention.origin != "imported" else mention

    return replace(document, mentions=tuple({own.span: own for own in map(bare, document.mentions)}.values()))
