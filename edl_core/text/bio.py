"""BIO tags: a flat view of mentions for training and export, never their storage."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from edl_core.text.types import Document, Mention, Sentence, Token

_CONTINUING_PREFIXES = ("I", "M", "E", "L")
"""Inside, middle, end and last: the token belongs to the name before it."""
_UNFINISHED_PREFIXES = ("B", "I", "M")
"""Beginning, inside and middle: the name may go on."""

_START = attrgetter("start")
_END = attrgetter("end")


class TaggedSentence(NamedTuple):
    tokens: list[Token]
    tags: list[str]


class TagRun(NamedTuple):
    """The tokens of one name."""

    first: int
    stop: int
    """The position after its last token."""
    label: str


def label(mention: Mention) -> str:
    """What follows B- or I- in a tag, such as PER or PER.NOM."""
    return f"{mention.type}.NOM" if mention.mention_type == "NOM" else mention.type


def labelled(start: int, end: int, label: str) -> Mention:
    """The mention that has this label: the inverse of `label`."""
    entity_type, _, mention_type = label.rpartition(".")
    if entity_type and mention_type in ("NAM", "NOM"):
        return Mention(start, end, type=entity_type, mention_type=mention_type)
    return Mention(start, end, type=label)


def outermost(mentions: Iterable[Mention]) -> list[Mention]:
    """The mentions that a flat view can hold, in order: of two that overlap, the earlier, then the longer."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        if not kept or kept[-1].end <= mention.start:
            kept.append(mention)
    return kept


def token_range(tokens: Sequence[Token], start: int, end: int) -> range:
    """The positions of the tokens that a span touches."""
    first = bisect_right(tokens, start, key=_END)
    stop = bisect_left(tokens, end, key=_START)
    return range(first, stop)


def tagged_sentences(document: Document, split_tokens: bool) -> Iterator[TaggedSentence]:
    """The reviewed sentences with IOB2 tags. Sentences that a mention runs across are joined.

    With `split_tokens`, a mention's edge inside a token splits it. Without, the mention takes the whole token.
    """
    mentions = outermost(document.mentions)
    edges = _edges_of(mentions) if split_tokens else []
    tokens: list[Token] = []
    sentence_stops = []
    for sentence in document.sentences:
        if document.is_reviewed(sentence.start, sentence.end):
            tokens += _split_at(edges, sentence)
            sentence_stops.append(len(tokens))

    tags = _iob2_tags(tokens, mentions)
    first = 0
    for stop in sentence_stops:
        name_runs_on = stop < len(tokens) and tags[stop].startswith("I-")
        if not name_runs_on:
            yield TaggedSentence(tokens[first:stop], tags[first:stop])
            first = stop


def _edges_of(mentions: Iterable[Mention]) -> list[int]:
    edges: set[int] = set()
    for mention in mentions:
        edges.update(mention.span)
    return sorted(edges)


def _split_at(edges: list[int], sentence: Sentence) -> list[Token]:
    tokens = []
    for start, end in sentence.tokens:
        inner_edges = edges[bisect_right(edges, start) : bisect_left(edges, end)]
        for piece_start, piece_end in pairwise([start, *inner_edges, end]):
            tokens.append(Token(piece_start, piece_end))
    return tokens


def _iob2_tags(tokens: list[Token], mentions: Iterable[Mention]) -> list[str]:
    """A token that two mentions share goes to the first."""
    tags = ["O"] * len(tokens)
    for mention in mentions:
        prefix = "B"
        for i in token_range(tokens, mention.start, mention.end):
            if tags[i] == "O":
                tags[i] = f"{prefix}-{label(mention)}"
                prefix = "I"
    return tags


def tag_runs(tags: Sequence[str]) -> list[TagRun]:
    """The names in IOB1, IOB2, BIOES or BILOU tags."""
    runs: list[TagRun] = []
    is_unfinished = False
    for i, tag in enumerate(tags):
        if tag == "O":
            is_unfinished = False
            continue
        prefix, _, tag_label = tag.partition("-")
        if is_unfinished and prefix in _CONTINUING_PREFIXES and runs[-1].label == tag_label:
            runs[-1] = TagRun(runs[-1].first, i + 1, tag_label)
        elif tag_label:
            runs.append(TagRun(i, i + 1, tag_label))
        is_unfinished = tag_label != "" and prefix in _UNFINISHED_PREFIXES
    return runs
