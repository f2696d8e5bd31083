"""Names that the annotators overlooked: how many there are, and where they probably lie."""

import math
from collections.abc import Sequence
from itertools import chain

import numpy as np

from edl_core.tagging.decoders import NEG_INF
from edl_core.tagging.examples import UNLABELLED, Example
from edl_core.tagging.labels import tag_names
from edl_core.tagging.spans import Prediction
from edl_core.text.bio import tag_runs

SURE = 0.9
FALSE_ALARMS = 0.07
"""Even in fully labelled text, about this share of the outside model's sure names are not names."""
_OPINION_WEIGHT = 4.0
_GAIN = 0.3


def trust(examples: Sequence[Example]) -> None:
    """Take every unlabelled word for no name."""
    for example in examples:
        example.doubt = np.full(len(example.words), NEG_INF, dtype=np.float32)


def _miss_rate(examples: Sequence[Example], opinions: Sequence[Prediction], labels: Sequence[str]) -> float:
    """Of the names that a model which never saw these labels is sure of, the share left wholly unlabelled."""
    names = tag_names(labels)
    sure = missed = 0
    for example, opinion in zip(examples, opinions, strict=True):
        assert example.tags is not None
        tags, chances = opinion.tags[0], opinion.chances[0]
        for first, last, _ in tag_runs([names[tag] for tag in tags]):
            if chances[range(first, last), tags[first:last]].min() >= SURE:
                sure += 1
                missed += bool((example.tags[first:last, 0] == UNLABELLED).all())
    return max(0.0, missed / (sure + 10) - FALSE_ALARMS) / (1 - FALSE_ALARMS)


def allow_for(
    documents: Sequence[Sequence[Example]], opinions: Sequence[Sequence[Prediction]], labels: Sequence[str]
) -> float:
    """Let unlabelled words be names, the more readily where the outside model sees one. Returns the miss rate."""
    examples, flat = [*chain.from_iterable(documents)], [*chain.from_iterable(opinions)]
    rate = _miss_rate(examples, flat, labels)
    for example, opinion in zip(examples, flat, strict=True) if rate else ():
        chance = 1 - opinion.chances[0, :, 0]
        example.doubt = (math.log(rate) + _OPINION_WEIGHT * (chance - 0.5)).astype(np.float32)
    return rate


def fill_in(examples: Sequence[Example], opinions: Sequence[Prediction], labels: Sequence[str]) -> None:
    """In text that was never meant to be fully labelled, take the outside model's word for the other names."""
    names = tag_names(labels)
    for example, opinion in zip(examples, opinions, strict=True):
        assert example.tags is not None
        for first, last, _ in tag_runs([names[tag] for tag in opinion.tags[0]]):
            if (example.tags[first:last, 0] == UNLABELLED).all():
                example.tags[first:last, 0] = opinion.tags[0][first:last]


class Allowance:
    """Steers training so that it assumes about as many overlooked names as the miss rate implies.

    Left alone, a network either learns the gaps in its labels by heart, or sees names everywhere.
    """

    def __init__(self, miss_rate: float) -> None:
        self.per_label = miss_rate / (1 - miss_rate)
        self.offset = 0.0

    def update(self, assumed: float, labelled: float) -> None:
        wanted = self.per_label * labelled
        self.offset = min(6.0, max(-6.0, self.offset + _GAIN * (wanted - assumed) / (wanted + assumed + 3)))
