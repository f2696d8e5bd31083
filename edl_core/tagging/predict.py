"""Runs a network on documents: first in windows, for the emissions, and then sentence by sentence, for the tags."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from edl_core.tagging.batch import Batch
from edl_core.tagging.decoders import NEG_INF, Crf, Decoded
from edl_core.tagging.examples import Example, Window
from edl_core.tagging.labels import INSIDE_TAGS, NAME_TAGS, OUTSIDE, is_begin
from edl_core.tagging.network import Network
from edl_core.tagging.repeats import agree
from edl_core.tagging.spans import Prediction

_BATCH_WORDS = 4000


class _Emissions(NamedTuple):
    """What each decoder's `emit` gives for each sentence: [words, ...]."""

    outer: list[Tensor]
    inner: list[Tensor]
    """Empty if the network does not nest names."""


@torch.no_grad()
def predict(
    network: Network, documents: Sequence[Sequence[Example]], agreement: float, temperature: float
) -> list[list[Prediction]]:
    """A prediction for each sentence of each document."""
    network.eval()
    examples = list(chain.from_iterable(documents))
    if not examples:
        return [[] for _ in documents]
    emissions = _emissions(network, examples)
    if isinstance(network.outer, Crf) and agreement:
        emissions = emissions._replace(outer=agree(emissions.outer, documents, agreement))
    predictions = iter(_decode(network, examples, emissions, temperature))
    return [list(islice(predictions, len(document))) for document in documents]


def _emissions(network: Network, examples: Sequence[Example]) -> _Emissions:
    windows_by_example = [list(example.windows()) for example in examples]
    windows = list(chain.from_iterable(windows_by_example))
    outer: dict[int, Tensor] = {}  # by the window's position
    inner: dict[int, Tensor] = {}
    for positions in _batches_by_length([window.example for window in windows]):
        states = network(Batch([windows[i].example for i in positions], network.device))
        outer.update(_cores(network.outer.emit(states), positions, windows))
        if network.inner is not None:
            inner.update(_cores(network.inner.emit(states), positions, windows))
    return _Emissions(
        outer=_rejoined(outer, windows_by_example),
        inner=_rejoined(inner, windows_by_example) if inner else [],
    )


def _cores(rows: Tensor, positions: list[int], windows: list[Window]) -> dict[int, Tensor]:
    """The rows of the windows at these positions, without their padding and context."""
    return {position: rows[row, windows[position].core] for row, position in enumerate(positions)}


def _rejoined(cores: dict[int, Tensor], windows_by_example: list[list[Window]]) -> list[Tensor]:
    """For each sentence, the cores of its windows, end to end."""
    sentences = []
    first = 0
    for windows in windows_by_example:
        last = first + len(windows)
        sentences.append(torch.cat([cores[position] for position in range(first, last)]))
        first = last
    return sentences


def _decode(
    network: Network, examples: Sequence[Example], emissions: _Emissions, temperature: float
) -> list[Prediction]:
    predictions: dict[int, Prediction] = {}
    for positions in _batches_by_length(examples):
        batch = Batch([examples[i] for i in positions], network.device)
        outer_rows = batch.rows(torch.cat([emissions.outer[i] for i in positions]))
        outer = network.outer.decode(outer_rows, batch.mask, temperature)
        levels = [outer]
        if network.inner is not None:
            inner_rows = batch.rows(torch.cat([emissions.inner[i] for i in positions]))
            _confine_to_outer_names(inner_rows, outer)
            levels.append(network.inner.decode(inner_rows, batch.mask, temperature))

        tags = np.stack([level.tags.cpu().numpy() for level in levels], axis=1)  # [sentences, levels, longest]
        marginals = np.stack([level.marginals.cpu().numpy() for level in levels], axis=1)
        for row, position in enumerate(positions):
            length = len(examples[position].words)
            predictions[position] = Prediction(tags[row, :, :length], marginals[row, :, :length])
    return [predictions[position] for position in range(len(examples))]


def _confine_to_outer_names(inner_emissions: Tensor, outer: Decoded) -> None:
    """A nested name lies within an outer one, and cannot run on into the next."""
    inner_emissions[..., NAME_TAGS] += NEG_INF * (outer.tags == OUTSIDE)[..., None]
    inner_emissions[..., INSIDE_TAGS] += NEG_INF * is_begin(outer.tags)[..., None]


def _batches_by_length(examples: Sequence[Example]) -> Iterator[list[int]]:
    """The examples' positions, in batches of about one length."""
    longest_first = sorted(range(len(examples)), key=lambda i: -len(examples[i].words))
    start = 0
    while start < len(longest_first):
        longest = len(examples[longest_first[start]].words)
        size = max(1, _BATCH_WORDS // longest)
        yield longest_first[start : start + size]
        start += size
