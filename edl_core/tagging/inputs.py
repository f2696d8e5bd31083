"""The parts that give each word a vector: [words of the batch, width]."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from edl_core.pretrained.pieces import Pieces
from edl_core.tagging.examples import CHARACTER_BUCKETS, OWN_FEATURES, Batch, character_ids
from edl_core.text import exact_key


class SeededDropout(nn.Module):
    """Dropout with a generator of its own, so that other threads cannot change what a seed gives."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self.random = np.random.default_rng(seed)

    def keep(self, shape: Sequence[int], rate: float, device: torch.device) -> Tensor:
        if not self.training:
            return torch.ones(shape, dtype=torch.bool, device=device)
        return torch.from_numpy(self.random.integers(0, 256, shape, dtype=np.uint8) >= 256 * rate).to(device)

    def forward(self, values: Tensor, rate: float) -> Tensor:
        return values * (self.keep(values.shape, rate, values.device) / (1 - rate)) if self.training else values


class FrozenEncoder(nn.Module):
    """A learned mix of the cached layers, projected down."""

    def __init__(self, layers: int, encoder_width: int, width: int, dropout: float) -> None:
        super().__init__()
        self.width, self.dropout = width, dropout
        self.mix = nn.Parameter(torch.zeros(layers))
        self.project = nn.Linear(encoder_width, width)

    def forward(self, batch: Batch, noise: SeededDropout) -> Tensor:
        mixed = torch.matmul((5 * self.mix).softmax(0), batch.joined("vectors").float())
        return self.project(noise(mixed, self.dropout))


class TunedEncoder(nn.Module):
    def __init__(self, model: Any, pieces: Pieces, width: int) -> None:
        super().__init__()
        self.model, self.pieces, self.width = model, pieces, width

    def forward(self, batch: Batch, noise: SeededDropout) -> Tensor:
        return torch.cat(self.pieces.word_states(self.model, [e.words for e in batch.examples], [-1]))[:, 0]


class HashedFeatures(nn.Module):
    """The sum of a word's own features beside the sum of its evidence. Unseen features add nothing."""

    def __init__(self, bits: int, width: int, word_dropout: float) -> None:
        super().__init__()
        self.width, self.word_dropout = 2 * width, word_dropout
        self.table = nn.Parameter(torch.zeros(2**bits, width))

    def forward(self, batch: Batch, noise: SeededDropout) -> Tensor:
        hashes = batch.joined("features")
        weights = (hashes != 0) & noise.keep(hashes.shape, self.word_dropout, batch.device)
        # Whole sentences lose their evidence at times, so that the network can also do without it.
        weights[:, OWN_FEATURES:] &= noise.keep(batch.lengths.shape, 0.15, batch.device).repeat_interleave(
            batch.lengths
        )[:, None]
        vectors = functional.embedding(hashes % len(self.table), self.table) * weights[..., None]
        return 3 * torch.cat([vectors[:, :OWN_FEATURES].sum(1), vectors[:, OWN_FEATURES:].sum(1)], dim=1)


class CharacterCnn(nn.Module):
    """Convolutions three characters wide, max-pooled over the word."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.width = channels
        self.table = nn.Embedding(CHARACTER_BUCKETS, 32, padding_idx=0)
        self.convolve = nn.Linear(3 * 32, channels)

    def forward(self, batch: Batch, noise: SeededDropout) -> Tensor:
        distinct = {word: i for i, word in enumerate(dict.fromkeys(batch.words))}
        ids = torch.from_numpy(np.array([character_ids(word) for word in distinct])).to(batch.device)
        trigrams = self.table(ids.unfold(1, 3, 1)).flatten(2)  # [distinct words, positions, 3 * 32]
        pooled = (self.convolve(trigrams).relu() * (ids[:, 2:, None] != 0)).amax(1)
        return functional.embedding(torch.tensor([distinct[word] for word in batch.words], device=batch.device), pooled)


class WordVectors(nn.Module):
    """Row 0 stands for every word that is not in the vocabulary."""

    def __init__(self, vocabulary: Sequence[str], width: int, word_dropout: float) -> None:
        super().__init__()
        self.width, self.word_dropout = width, word_dropout
        self.rows = {word: row for row, word in enumerate(vocabulary, start=1)}
        self.table = nn.Parameter(0.1 * torch.randn(len(vocabulary) + 1, width))

    def forward(self, batch: Batch, noise: SeededDropout) -> Tensor:
        rows = torch.tensor([self.rows.get(exact_key(word), 0) for word in batch.words], device=batch.device)
        return functional.embedding(rows * noise.keep(rows.shape, self.word_dropout, batch.device), self.table)
