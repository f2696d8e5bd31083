"""Whether a difference between two systems is more than the luck of the documents."""

from collections.abc import Sequence

import numpy as np

from edl_core.scoring.measures import Counts

RESAMPLES = 2500


def clearly_worse(new: Sequence[Counts], old: Sequence[Counts]) -> bool:
    """A paired bootstrap over the same documents: true if `new` has the lower F1 in 95% of resamples."""
    weights = np.random.default_rng(0).multinomial(len(new), [1 / len(new)] * len(new), size=RESAMPLES)

    def fscores(counts: Sequence[Counts]) -> np.ndarray:
        matched, system, gold = (weights @ np.array(counts)).T
        return np.asarray(2 * matched / np.maximum(system + gold, 1))

    return bool(np.mean(fscores(new) < fscores(old)) >= 0.95)
