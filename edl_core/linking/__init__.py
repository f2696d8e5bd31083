"""Ranks KB candidates for a name, and clusters the names that the KB lacks.

A mention becomes a `Name` (name.py). The KB is searched for it (candidates.py), and each name found is scored against
it (name_match.py). Each candidate gets a row of features (features.py), from which the ranker (ranker.py) gives it a
probability. `Linker` ties these together. Only train.py needs torch.
"""

from edl_core.linking.linker import Candidate, Linker, Ranking
from edl_core.linking.name import Name, name_of
from edl_core.linking.nil import Clusters
from edl_core.linking.ranker import Ranker

__all__ = ["Candidate", "Clusters", "Linker", "Name", "Ranker", "Ranking", "name_of"]
