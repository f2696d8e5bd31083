"""Entities, the readers of their sources, and the name index."""

from edl_core.kb.assemble import build_from
from edl_core.kb.build import build_kb
from edl_core.kb.entity import Entity, Match
from edl_core.kb.index import EntityName, KnowledgeBase
from edl_core.kb.sources import read_facts
from edl_core.kb.starter import starter_kb, starter_kb_if_built

__all__ = [
    "Entity",
    "EntityName",
    "KnowledgeBase",
    "Match",
    "build_from",
    "build_kb",
    "read_facts",
    "starter_kb",
    "starter_kb_if_built",
]
