"""Names that the annotators overlooked: how many there are, and where they probably lie."""

import math
from collections.abc import Sequence

import numpy as np

from edl_core.tagging.decoders import NEVER
from edl_core.tagging.examples import UNLABELLED, Example
from edl_core.tagging.labels import tag_names
from edl_core.tagging.spans import Prediction
from edl_core.text.bio import tag_runs

P = dict(sure=0.9, base=0.1, scale=1.0, boost=0.0, cut=0.5, floor=0.0)


def trust(examples: Sequence[Example]) -> None:
    """Take every unlabelled word for no name."""
    for example in examples:
        example.doubt = np.full(len(example.words), NEVER, dtype=np.float32)


def miss_rate(examples: Sequence[Example], opinions: Sequence[Prediction], labels: Sequence[str]) -> float:
    """Of the names that a model which never saw these labels is sure of, the share left wholly unlabelled."""
    names = tag_names(labels)
    sure = missed = 0
    for example, opinion in zip(examples, opinions, strict=True):
        assert example.tags is not None
        tags, chances = opinion.tags[0], opinion.chances[0]
        for first, last, _ in tag_runs([names[tag] for tag in tags]):
            if chances[range(first, last), tags[first:last]].min() >= P["sure"]:
                sure += 1
                missed += bool((example.tags[first:last, 0] == UNLABELLED).all())
    return max(0.0, missed / (sure + 10) - P["base"]) / (1 - P["base"])


def doubt(examples: Sequence[Example], opinions: Sequence[Prediction], rate: float) -> None:
    for example, opinion in zip(examples, opinions, strict=True):
        chance = 1 - opinion.chances[0, :, 0]
        weight = max(rate, P["floor"]) * P["scale"] * np.exp(P["boost"] * (chance - P["cut"]))
        example.doubt = np.log(weight + math.exp(NEVER)).astype(np.float32)
