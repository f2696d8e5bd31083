"""BIO tags: a flat view of mentions for training and export, never their storage."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from edl_core.text.types import Document, Mention, Sentence, Token


class TaggedSentence(NamedTuple):
    tokens: list[Token]
    tags: list[str]


def label(mention: Mention) -> str:
    return f"{mention.type}.NOM" if mention.mention_type == "NOM" else mention.type


def labelled(start: int, end: int, label: str) -> Mention:
    """The inverse of `label`."""
    name, _, kind = label.rpartition(".")
    return Mention(start, end, name, kind) if name and kind in ("NAM", "NOM") else Mention(start, end, label)


def outermost(mentions: Iterable[Mention]) -> list[Mention]:
    """The mentions that a flat view can hold, in order: of two that overlap, the earlier, then the longer."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda m: (m.start, -m.end)):
        if not kept or kept[-1].end <= mention.start:
            kept.append(mention)
    return kept


def token_range(tokens: Sequence[Token], start: int, end: int) -> range:
    """The positions of the tokens that a span touches."""
    return range(bisect_right(tokens, start, key=lambda t: t.end), bisect_left(tokens, end, key=lambda t: t.start))


def tagged_sentences(document: Document, split_tokens: bool) -> Iterator[TaggedSentence]:
    """The reviewed sentences with IOB2 tags. Sentences that a mention runs across are joined.

    An edge inside a token splits it, or else the mention takes the whole token.
    """
    flat = outermost(document.mentions)
    edges = sorted({edge for mention in flat for edge in mention.span}) if split_tokens else []
    sentences = [_split(s, edges) for s in document.sentences if document.is_reviewed(s.start, s.end)]
    tokens = [token for sentence in sentences for token in sentence]
    tags = ["O"] * len(tokens)
    for mention in flat:
        free = [i for i in token_range(tokens, *mention.span) if tags[i] == "O"]
        for i in free:
            tags[i] = f"{'B' if i == free[0] else 'I'}-{label(mention)}"
    first = last = 0
    for sentence in sentences:
        last += len(sentence)
        if last == len(tokens) or not tags[last].startswith("I-"):
            yield TaggedSentence(tokens[first:last], tags[first:last])
            first = last


def _split(sentence: Sentence, edges: list[int]) -> list[Token]:
    return [
        Token(*pair)
        for start, end in sentence.tokens
        for pair in pairwise([start, *edges[bisect_right(edges, start) : bisect_left(edges, end)], end])
    ]


def tag_runs(tags: Sequence[str]) -> list[tuple[int, int, str]]:
    """(first token, token after the last, label) for each name in IOB1, IOB2, BIOES or BILOU tags."""
    runs: list[tuple[int, int, str]] = []
    is_open = False
    for i, tag in enumerate(tags):
        prefix, _, name = tag.partition("-")
        if is_open and prefix in ("I", "M", "E", "L") and runs[-1][2] == name:
            runs[-1] = (runs[-1][0], i + 1, name)
        elif name:
            runs.append((i, i + 1, name))
        is_open = bool(name) and prefix in ("B", "I", "M")
    return runs
