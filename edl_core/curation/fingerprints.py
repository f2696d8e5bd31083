"""Recognises a sentence in any document, whatever its case, accents, punctuation and division into words."""

import hashlib
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import groupby

import regex

from edl_core.text import Document, Sentence, Span, Token, loose_key
from edl_core.text.bio import token_range

EDGE_LETTERS = 48
"""A sentence is also known by this many letters at each end. Fewer would be a stock phrase."""
EDGE_SYLLABLES = 16
"""The same, in a script whose every character is a syllable or a word."""

_HASH_BYTES = 8
_NOT_A_LETTER = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
_SYLLABLE = regex.compile(r"[\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}]")


def fingerprints(document: Document, sentence: Sentence) -> set[int]:
    """A fingerprint of the sentence's opening and one of its close.

    So a copy is known even if it was edited, split or joined to another. Models store these numbers, so the way that
    they are made must never change.
    """
    keys = map(loose_key, document.words(sentence))
    letters = _NOT_A_LETTER.sub("", "".join(keys))
    if not letters:
        return set()
    is_syllabic = len(_SYLLABLE.findall(letters)) > len(letters) / 2
    edge = EDGE_SYLLABLES if is_syllabic else EDGE_LETTERS
    return {_hash(letters[:edge]), _hash(letters[-edge:])}


def _hash(letters: str) -> int:
    """A number that fits a database's 64-bit integer."""
    digest = hashlib.blake2b(letters.encode(errors="replace"), digest_size=_HASH_BYTES).digest()
    return int.from_bytes(digest, signed=True)


def of_reviewed(documents: Iterable[Document]) -> set[int]:
    """The fingerprints of the sentences that have labels to learn from."""
    found: set[int] = set()
    for document in documents:
        for sentence in document.sentences:
            if document.is_reviewed(sentence.start, sentence.end):
                found |= fingerprints(document, sentence)
    return found


def count_reviewed(document: Document) -> int:
    return sum(document.is_reviewed(sentence.start, sentence.end) for sentence in document.sentences)


def without_sentences(document: Document, withheld: Container[int]) -> Document:
    """The document with the sentences that have a `withheld` fingerprint unreviewed, and no label left on them."""
    dropped = set()
    for position, sentence in enumerate(document.sentences):
        if any(fingerprint in withheld for fingerprint in fingerprints(document, sentence)):
            dropped.add(position)
    if not dropped:
        return document
    bounds = [Token(sentence.start, sentence.end) for sentence in document.sentences]
    # Half of a name would pass for no name, so the sentences that one runs across go together.
    crossed = [token_range(bounds, *mention.span) for mention in document.mentions]
    crossed.sort(key=lambda positions: positions.start)
    for positions in [*crossed, *reversed(crossed)]:  # both ways, to follow a chain of such names
        if not dropped.isdisjoint(positions):
            dropped.update(positions)

    def is_kept(span: Span) -> bool:
        return dropped.isdisjoint(token_range(bounds, *span))

    return replace(
        document,
        reviewed=tuple(_reviewed_stretches(document, dropped)),
        mentions=tuple(mention for mention in document.mentions if is_kept(mention.span)),
        rejected=tuple(filter(is_kept, document.rejected)),
    )


def _reviewed_stretches(document: Document, dropped: Container[int]) -> Iterator[Span]:
    def stays_reviewed(position: int) -> bool:
        sentence = document.sentences[position]
        return position not in dropped and document.is_reviewed(sentence.start, sentence.end)

    for is_reviewed, run in groupby(range(len(document.sentences)), stays_reviewed):
        if is_reviewed:
            positions = list(run)
            yield document.sentences[positions[0]].start, document.sentences[positions[-1]].end
