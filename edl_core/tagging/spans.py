"""Turns a decoder's tags and marginals into mentions with confidences."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from edl_core.tagging.labels import NAME_TAGS, OUTER_LEVEL, OUTSIDE
from edl_core.text import Mention, Token
from edl_core.text.bio import TagRun, labelled, tag_runs

POSSIBLE_NAME_PROBABILITY = 0.2
"""A word with this probability of being in a name is worth a second look."""
CONFIDENCE_DECIMALS = 3


class Prediction(NamedTuple):
    """What the network makes of one sentence."""

    tags: np.ndarray  # [levels, words]
    marginals: np.ndarray  # [levels, words, tags]


def runs_in(tags: np.ndarray, names_of_tags: Sequence[str]) -> list[TagRun]:
    """The names in numbered tags."""
    if not tags.any():
        return []
    return tag_runs([names_of_tags[tag] for tag in tags.tolist()])


def lowest_marginal(tags: np.ndarray, marginals: np.ndarray, first: int, last: int) -> float:
    """The probability of the least sure tag of the words from `first` up to `last`, exclusive."""
    return marginals[range(first, last), tags[first:last]].min()


def predicted_names(prediction: Prediction, tokens: Sequence[Token], names_of_tags: Sequence[str]) -> list[Mention]:
    """The names in a sentence. Where both levels have one on the same words, the outer one is kept."""
    names: dict[tuple[int, int], Mention] = {}
    for tags, marginals in zip(prediction.tags, prediction.marginals, strict=True):
        for first, last, label in runs_in(tags, names_of_tags):
            # A name is as sure as its least sure tag, or as the probability that it goes no further.
            confidence = lowest_marginal(tags, marginals, first, last)
            if last < len(tokens):
                goes_on = marginals[last, names_of_tags.index(f"I-{label}")]
                confidence = min(confidence, 1 - goes_on)
            names.setdefault((first, last), _mention(tokens[first:last], label, confidence))
    return list(names.values())


def possible_names(prediction: Prediction, tokens: Sequence[Token], names_of_tags: Sequence[str]) -> list[Mention]:
    """The stretches outside a sentence's names that might be names, each with its likeliest label."""
    marginals = prediction.marginals[OUTER_LEVEL]
    is_outside = prediction.tags[OUTER_LEVEL] == OUTSIDE
    may_be_name = is_outside & (marginals[:, OUTSIDE] <= 1 - POSSIBLE_NAME_PROBABILITY)
    if not may_be_name.any():
        return []
    stretches = []
    last = 0
    for is_possible, run in groupby(may_be_name.tolist()):
        first = last
        last = first + len(list(run))
        if is_possible:
            likeliest = int(marginals[first:last, NAME_TAGS].sum(0).argmax())
            _, _, label = names_of_tags[NAME_TAGS][likeliest].partition("-")
            confidence = 1 - marginals[first:last, OUTSIDE].min()
            stretches.append(_mention(tokens[first:last], label, confidence))
    return stretches


def _mention(tokens: Sequence[Token], label: str, confidence: float) -> Mention:
    mention = labelled(tokens[0].start, tokens[-1].end, label)
    return replace(mention, origin="model", confidence=round(float(confidence), CONFIDENCE_DECIMALS))
