"""Trains the ranker's network, with a softmax over each mention's candidates and NIL. It needs torch."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from edl_core.linking.features import DEFAULT_WEIGHTS
from edl_core.linking.ranker import HIDDEN
from edl_core.progress import Progress

_EPOCHS, _BATCH, _MAX_STEPS = 6, 64, 1500


def fit(cases: Sequence[tuple[np.ndarray, int]], seed: int, progress: Progress) -> dict[str, np.ndarray]:
    """Each case has a mention's rows of features, and which row is right. It starts as the hand's ranker."""
    rng = torch.Generator().manual_seed(seed)
    rows = pad_sequence([torch.from_numpy(own) for own, _ in cases], batch_first=True)  # [mentions, rows, features]
    mask = torch.arange(rows.shape[1]) < torch.tensor([len(own) for own, _ in cases])[:, None]
    right = torch.tensor([answer for _, answer in cases])
    mean, spread = rows[mask].mean(0), rows[mask].std(0).clamp(min=0.2)
    by_hand = rows @ torch.from_numpy(DEFAULT_WEIGHTS).float()

    weights = {"trust": torch.ones(1), "direct": torch.zeros(len(DEFAULT_WEIGHTS)), "out": torch.zeros(HIDDEN[-1])}
    for layer, (before, after) in enumerate(pairwise((len(DEFAULT_WEIGHTS), *HIDDEN))):
        weights[f"{layer}.weight"] = torch.randn(after, before, generator=rng) / math.sqrt(before)
        weights[f"{layer}.bias"] = torch.zeros(after)
    optimizer = torch.optim.AdamW([weight.requires_grad_() for weight in weights.values()], lr=3e-3, weight_decay=0.02)
    steps = min(_EPOCHS * math.ceil(len(cases) / _BATCH), _MAX_STEPS)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, steps)
    for step in range(steps):
        progress("Training the link ranker", step, steps)
        chosen = torch.randint(len(cases), (_BATCH,), generator=rng)
        states = scaled = (rows[chosen] - mean) / spread
        for layer in range(len(HIDDEN)):
            states = functional.linear(states, weights[f"{layer}.weight"], weights[f"{layer}.bias"]).relu()
        scores = weights["trust"] * by_hand[chosen] + scaled @ weights["direct"] + states @ weights["out"]
        optimizer.zero_grad()
        functional.cross_entropy(scores.masked_fill(~mask[chosen], -1e4), right[chosen]).backward()
        optimizer.step()
        schedule.step()
    return {name: weight.detach().numpy() for name, weight in (weights | {"mean": mean, "spread": spread}).items()}
