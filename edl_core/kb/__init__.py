"""Entities, the name index, and matching names by sound."""

from edl_core.kb.build import build_kb, read_entities
from edl_core.kb.entity import Entity, Match
from edl_core.kb.index import KnowledgeBase
from edl_core.kb.starter import starter_kb, starter_kb_if_built

__all__ = [
    "Entity",
    "KnowledgeBase",
    "Match",
    "build_kb",
    "read_entities",
    "starter_kb",
    "starter_kb_if_built",
]
