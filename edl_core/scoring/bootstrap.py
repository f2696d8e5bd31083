"""How much of a score, or of a difference between two, is the luck of the documents."""

from collections.abc import Sequence

import numpy as np

from edl_core.scoring.measures import Counts

RESAMPLES = 2500
_BLOCK = 100


def resampled_fscores(counts: np.ndarray) -> np.ndarray:
    """From [documents, measures, 3] counts, each measure's F1 in each resample of the documents."""
    rng, size, flat = np.random.default_rng(0), len(counts), counts.reshape(len(counts), -1).astype(float)
    blocks = (
        np.stack([np.bincount(drawn, minlength=size) for drawn in rng.integers(size, size=(_BLOCK, size))]) @ flat
        for _ in range(RESAMPLES // _BLOCK)
    )
    matched, system, gold = np.concatenate(list(blocks)).reshape(RESAMPLES, -1, 3).T
    return np.asarray(2 * matched / np.maximum(system + gold, 1))


def clearly_worse(new: Sequence[Counts], old: Sequence[Counts]) -> bool:
    """A paired bootstrap over the same documents: true if `new` has the lower F1 in 95% of resamples."""
    ours, theirs = resampled_fscores(np.stack([np.array(new), np.array(old)], axis=1))
    return bool(np.mean(ours < theirs) >= 0.95)
