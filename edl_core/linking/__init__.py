"""Ranks KB candidates for a name, and clusters the names that the KB lacks. Only `fit` needs torch."""

from edl_core.linking.linker import Candidate, Linker, Ranking
from edl_core.linking.name import Name, name_of
from edl_core.linking.nil import Clusters
from edl_core.linking.ranker import Ranker

__all__ = ["Candidate", "Clusters", "Linker", "Name", "Ranker", "Ranking", "name_of"]
