"""Sentences as tensors."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import regex
import torch
from torch import Tensor

from edl_core.tagging.evidence import Passage
from edl_core.tagging.labels import tag_names
from edl_core.text import Document, Mention, SpanIndex, Token, loose_key
from edl_core.text.bio import label, outermost, token_range

UNLABELLED = -1
"""In place of a tag: nobody marked this word, so it is not a name unless it was overlooked."""
EVIDENCE_FEATURES = 9
MAX_CHARACTERS = 20
CHARACTER_BUCKETS = 4096
WINDOW, CONTEXT = 200, 20
"""A longer sentence is read in windows of this many words, which overlap by twice the context."""


@dataclass
class Example:
    words: list[str]
    tokens: Sequence[Token]
    lang: str
    features: np.ndarray  # [words, own + evidence features], hashes; 0 pads
    vectors: Tensor | None = None  # [words, layers, width], standardised
    tags: np.ndarray | None = None  # [words, 2]: the outer tag, and the tag of a name nested in it
    doubt: np.ndarray | None = None  # [words]: the log chance that a name starting here went unlabelled

    def __getitem__(self, part: slice) -> "Example":
        tags = None if self.tags is None else self.tags[part].copy()
        if tags is not None:
            tags[0] -= (tags[0] > 0) & (tags[0] % 2 == 0)  # a name cut by the window's edge starts there
        vectors = None if self.vectors is None else self.vectors[part]
        doubt = None if self.doubt is None else self.doubt[part]
        return Example(self.words[part], self.tokens[part], self.lang, self.features[part], vectors, tags, doubt)

    def windows(self) -> Iterator[tuple["Example", slice]]:
        """Each window, and the part of it that is not only context."""
        size = len(self.words)
        if size <= WINDOW:
            yield self, slice(0, size)
            return
        for start in range(0, size, WINDOW - 2 * CONTEXT):
            first, end = max(0, start - CONTEXT), min(size, start + WINDOW - 2 * CONTEXT)
            yield self[first : end + CONTEXT], slice(start - first, end - first)


@lru_cache(maxsize=200_000)
def _hash(feature: str) -> int:
    return zlib.crc32(feature.encode()) or 1


@lru_cache(maxsize=200_000)
def _own_features(word: str) -> tuple[int, ...]:
    key = loose_key(word)
    shape = regex.sub(r"\p{N}+", "9", regex.sub(r"\p{Lu}", "A", regex.sub(r"[\p{Ll}\p{Lo}\p{M}]+", "a", word)))
    affixes = [*(f"start {key[:n]}" for n in (2, 3, 5)), *(f"end {key[-n:]}" for n in (1, 2, 3, 4))]
    return tuple(map(_hash, [f"shape {shape[:4]}", f"word {key}", *affixes]))


OWN_FEATURES = len(_own_features("a"))


@lru_cache(maxsize=200_000)
def character_ids(word: str) -> tuple[int, ...]:
    """A long word keeps its start and its end. 0 pads; 1 and 2 mark the word's edges."""
    half = MAX_CHARACTERS // 2 - 1
    kept = word if len(word) <= 2 * half else word[:half] + word[-half:]
    return (1, *(3 + ord(c) % (CHARACTER_BUCKETS - 3) for c in kept), 2, *[0] * (2 * half - len(kept)))


def examples_of(passage: Passage) -> list[Example]:
    """One for each sentence, with no vectors or tags yet."""
    document = passage.document
    words = [document.words(sentence) for sentence in document.sentences]
    features = np.zeros((sum(map(len, words)), OWN_FEATURES + EVIDENCE_FEATURES), dtype=np.int64)
    if words:
        features[:, :OWN_FEATURES] = [_own_features(word) for sentence in words for word in sentence]
    for row, evidence in zip(features, passage.evidence, strict=False):
        hashes = [_hash(feature) for feature in evidence[:EVIDENCE_FEATURES]]
        row[OWN_FEATURES : OWN_FEATURES + len(hashes)] = hashes
    parts = np.split(features, np.cumsum([len(sentence) for sentence in words]))
    return [Example(w, s.tokens, document.lang, f) for w, s, f in zip(words, document.sentences, parts, strict=False)]


def levels(mentions: Sequence[Mention]) -> tuple[list[Mention], list[Mention]]:
    """The outermost mentions, and the outermost of those inside them."""
    outer = outermost(mentions)
    if len(outer) == len(mentions):
        return outer, []
    index = SpanIndex(mentions)
    inside = [mention for around in outer for mention in index.within(*around.span) if mention.span != around.span]
    return outer, outermost(inside)


def labelled_examples(passage: Passage, labels: Sequence[str]) -> list[Example]:
    """The reviewed sentences, with their tags. A name of another type counts as no name."""
    document = passage.document
    number = {name: i for i, name in enumerate(tag_names(labels))}
    wanted = levels([mention for mention in document.mentions if label(mention) in labels])
    by_level = [SpanIndex(mentions) for mentions in wanted]
    looked_at = SpanIndex(Token(*span) for span in _certainly_not_names(document))
    examples = [e for e in examples_of(passage) if document.is_reviewed(e.tokens[0].start, e.tokens[-1].end)]
    for example in examples:
        sentence_span = example.tokens[0].start, example.tokens[-1].end
        example.tags = tags = np.zeros((len(example.words), 2), dtype=np.int64)
        tags[:, 0] = UNLABELLED
        for start, end in looked_at.overlapping(*sentence_span):
            tags[token_range(example.tokens, start, end), 0] = 0
        for level, mentions in enumerate(by_level):
            for mention in mentions.overlapping(*sentence_span):
                if covered := [i for i in token_range(example.tokens, *mention.span) if tags[i, level] <= 0]:
                    tags[covered, level] = number[f"I-{label(mention)}"]
                    tags[covered[0], level] -= 1
    return examples


def _certainly_not_names(document: Document) -> list[tuple[int, int]]:
    return [*document.rejected, *(mention.span for mention in document.mentions)]


class Batch:
    """Examples joined word after word; `mask` lays them out as rows."""

    def __init__(self, examples: Sequence[Example], device: torch.device) -> None:
        self.examples, self.device = examples, device
        self.words = [word for example in examples for word in example.words]
        self.lengths = torch.tensor([len(example.words) for example in examples], device=device)
        self.mask = torch.arange(int(self.lengths.max()), device=device) < self.lengths[:, None]  # [sentences, longest]

    def joined(self, field: str) -> Tensor:
        return torch.cat([torch.as_tensor(getattr(example, field)) for example in self.examples]).to(self.device)

    def rows(self, joined: Tensor) -> Tensor:
        """[words, ...] to [sentences, longest, ...], padded with zeros."""
        rows = joined.new_zeros(*self.mask.shape, *joined.shape[1:])
        rows[self.mask] = joined
        return rows
