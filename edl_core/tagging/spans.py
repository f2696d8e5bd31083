"""Turns a decoder's tags and chances into mentions with confidences."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from edl_core.text import Mention, Token
from edl_core.text.bio import labelled, tag_runs

DOUBT = 0.2
"""A word with this chance of being in a name is worth a second look."""


class Prediction(NamedTuple):
    tags: np.ndarray  # [levels, words]
    chances: np.ndarray  # [levels, words, tags]


def mentions_of(
    prediction: Prediction, tokens: Sequence[Token], names: Sequence[str]
) -> tuple[list[Mention], list[Mention]]:
    """The names in a sentence, and the stretches outside them that might be names."""

    def mention(first: int, last: int, label: str, confidence: float) -> Mention:
        span = labelled(tokens[first].start, tokens[last - 1].end, label)
        return replace(span, origin="model", confidence=round(float(confidence), 3))

    found: dict[tuple[int, int], Mention] = {}
    for tags, chances in zip(*prediction, strict=True):
        for first, last, label in tag_runs([names[tag] for tag in tags.tolist()]) if tags.any() else ():
            # A name is as sure as its least sure tag, or the chance that it goes no further.
            stops = 1 - chances[last, names.index(f"I-{label}")] if last < len(tokens) else 1.0
            sure = min(chances[range(first, last), tags[first:last]].min(), stops)
            found.setdefault((first, last), mention(first, last, label, sure))

    chances = prediction.chances[0]
    is_doubt = (prediction.tags[0] == 0) & (chances[:, 0] <= 1 - DOUBT)
    doubts = []
    for doubted, run in groupby(range(len(tokens)), is_doubt.tolist().__getitem__) if is_doubt.any() else ():
        if doubted:
            own = list(run)
            label = names[1 + int(chances[own, 1:].sum(0).argmax())][2:]
            doubts.append(mention(own[0], own[-1] + 1, label, 1 - chances[own, 0].min()))
    return list(found.values()), doubts
