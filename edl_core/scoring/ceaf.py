"""The one-to-one pairing of gold and system clusters that the CEAF measures count by."""

from collections import Counter

import numpy as np


def most_shared_mentions(overlaps: Counter[tuple[int, int]]) -> int:
    """The most mentions that a one-to-one pairing of clusters can have in common.

    `overlaps` says how many mentions a gold cluster and a system cluster share, by their numbers.
    """
    if not overlaps:
        return 0
    # Each of these arrays has an element for each pair of clusters that overlap.
    gold_clusters, system_clusters = np.array(list(overlaps)).T
    shared = np.array(list(overlaps.values()))
    gold_elsewhere = np.bincount(gold_clusters, weights=shared)[gold_clusters] - shared
    system_elsewhere = np.bincount(system_clusters, weights=shared)[system_clusters] - shared

    # A pair that shares more than its two clusters have elsewhere is in every best pairing. Most pairs do.
    is_certain = shared > gold_elsewhere + system_elsewhere
    total = int(shared[is_certain].sum())

    gold_is_taken = np.isin(gold_clusters, gold_clusters[is_certain])
    system_is_taken = np.isin(system_clusters, system_clusters[is_certain])
    is_open = ~(gold_is_taken | system_is_taken)
    if is_open.any():
        total += _best_matching(gold_clusters[is_open], system_clusters[is_open], shared[is_open])
    return total


def _best_matching(gold_clusters: np.ndarray, system_clusters: np.ndarray, shared: np.ndarray) -> int:
    """The weight of the heaviest matching in the graph that has these edges."""
    # SciPy is slow to import, and many scores never get here.
    from scipy.sparse import coo_array, eye_array, hstack
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    # The solver must match every row, so each gets a spare partner worth 1, and each real pair is worth 1 more.
    pairs = coo_array((shared + 1.0, (_renumbered(gold_clusters), _renumbered(system_clusters))))
    row_count = int(pairs.shape[0])
    graph = hstack([pairs, eye_array(row_count)], format="csr")
    chosen = min_weight_full_bipartite_matching(graph, maximize=True)
    return int(graph[chosen].sum()) - row_count


def _renumbered(clusters: np.ndarray) -> np.ndarray:
    """The same clusters, numbered from 0 with no gaps."""
    _, numbers = np.unique(clusters, return_inverse=True)
    return numbers.astype(np.int32)
