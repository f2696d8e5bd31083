"""How much of a score, or of a difference between two, is the luck of the documents."""

from collections.abc import Sequence

import numpy as np

from edl_core.scoring.measures import Counts

RESAMPLES = 2500
_RESAMPLES_AT_ONCE = 100
"""This bounds the memory that a large corpus takes."""
_SEED = 0
_CONFIDENCE = 0.95
_INTERVAL_PERCENTILES = (2.5, 97.5)


def resampled_fscores(counts: np.ndarray) -> np.ndarray:
    """Each measure's F1 in each resample of the documents.

    `counts` is [documents, measures, 3], with the fields of `Counts` last. The result is [measures, RESAMPLES].
    """
    rng = np.random.default_rng(_SEED)
    document_count = len(counts)
    flat_counts = counts.reshape(document_count, -1).astype(float)  # [documents, measures * 3]
    totals = []
    for _ in range(RESAMPLES // _RESAMPLES_AT_ONCE):
        resamples = rng.integers(document_count, size=(_RESAMPLES_AT_ONCE, document_count))
        times_drawn = np.stack([np.bincount(resample, minlength=document_count) for resample in resamples])
        totals.append(times_drawn @ flat_counts)
    matched, system, gold = np.concatenate(totals).reshape(RESAMPLES, -1, len(Counts._fields)).T
    return np.asarray(2 * matched / np.maximum(system + gold, 1))


def fscore_intervals(counts: np.ndarray) -> list[list[float]]:
    """The low and high ends of each measure's 95% interval, from counts as `resampled_fscores` takes them."""
    ends = np.percentile(resampled_fscores(counts), _INTERVAL_PERCENTILES, axis=1)  # [2, measures]
    return list(ends.T.tolist())


def clearly_worse(new: Sequence[Counts], old: Sequence[Counts]) -> bool:
    """A paired bootstrap over the same documents: true if `new` has the lower F1 in 95% of resamples."""
    paired_counts = np.stack([np.array(new), np.array(old)], axis=1)
    new_fscores, old_fscores = resampled_fscores(paired_counts)
    return bool(np.mean(new_fscores < old_fscores) >= _CONFIDENCE)
