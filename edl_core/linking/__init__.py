"""Ranks KB candidates for a name, and clusters the names that the KB lacks."""

from edl_core.linking.linker import Candidate, Linker, Ranking
from edl_core.linking.name import Name, name_of
from edl_core.linking.nil import Clusters

__all__ = ["Candidate", "Clusters", "Linker", "Name", "Ranking", "name_of"]
