from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Entity:
    id: str
    name: str
    type: str = ""
    description: str = ""
    popularity: float = 0.0
    """In a source, any count. From an index, 0 to 1 by rank, so that all KBs share one scale."""
    aliases: dict[str, list[str]] = field(default_factory=dict)
    links: tuple[str, ...] = ()


class Match(NamedTuple):
    entity: Entity
    similarity: float
    """1 for the entity's own name, and less for an alias or a name that only sounds alike."""
