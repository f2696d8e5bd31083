"""Finds a name's candidates in the KB, and ranks them against NIL."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from edl_core.kb import Entity, KnowledgeBase, Match
from edl_core.kb.sound import is_latin, sound
from edl_core.linking.name import Name
from edl_core.reading.english import FUNCTION_WORDS
from edl_core.text import NIL, is_nil, phrase_key

TOP = 30
SURE = 0.7
PLACES = {"GPE", "LOC", "FAC"}

# Set by hand, as log odds against NIL.
_PER_SOUND, _CHANCE_SIMILARITY, _MAX_SOUNDS = 2.0, 0.55, 12
_EXACT = 6.0
_OTHER_PLACE, _OTHER_TYPE, _CONFIRMED = -1.0, -8.0, 20.0
_RARITY = 0.7


class Candidate(NamedTuple):
    entity: Entity
    probability: float


class Ranking(NamedTuple):
    candidates: list[Candidate]
    nil_probability: float
    cluster: str = NIL
    """The NIL cluster in which the team has put this name before, if any."""

    @property
    def best(self) -> str:
        if self.candidates and self.candidates[0].probability > self.nil_probability:
            return self.candidates[0].entity.id
        return self.cluster

    @property
    def is_sure(self) -> bool:
        return max(self.nil_probability, *(candidate.probability for candidate in self.candidates[:1]), 0) >= SURE


class Linker:
    def __init__(self, kb: KnowledgeBase, confirmed: Mapping[str, Counter[str]] | None = None) -> None:
        """`confirmed` counts the links that people have made, by the name's key."""
        self.kb, self.confirmed = kb, confirmed or {}

    def rank(self, name: Name) -> Ranking:
        votes = next((self.confirmed[key] for key in name.keys if key in self.confirmed), Counter())
        evidence = [*self._evidence(name), *((entity, 0.0) for entity in self.kb.get(votes).values())]
        scores: dict[str, tuple[float, Entity]] = {}
        for entity, score in evidence:
            # By Zipf's law, an entity's share of mentions falls with its rank.
            score -= _RARITY * (1 - entity.popularity) * math.log(self.kb.size + 1)
            score += _type_score(name.type, entity.type) + _CONFIRMED * votes[entity.id] / max(votes.total(), 1)
            if entity.id not in scores or score > scores[entity.id][0]:
                scores[entity.id] = score, entity
        best = sorted(scores.values(), key=lambda pair: (-pair[0], pair[1].id))[:TOP]
        clusters = Counter({link: count for link, count in votes.items() if is_nil(link)})
        nil = math.exp(_CONFIRMED * clusters.total() / max(votes.total(), 1))
        total = nil + sum(math.exp(score) for score, _ in best)
        candidates = [Candidate(entity, math.exp(score) / total) for score, entity in best]
        return Ranking(candidates, nil / total, max(clusters, key=clusters.__getitem__, default=NIL))

    def search(self, typed: Name) -> list[Entity]:
        """For what a person types: an id, or a name in any script, whole or begun."""
        found = list(self.kb.get([typed.text, typed.text.upper()]).values())
        ranked = self.rank(typed).candidates
        found += [c.entity for c in ranked if c.probability > 0.2]
        found += self.kb.starting_with(typed.keys[0]) if typed.keys else []
        return list({entity.id: entity for entity in [*found, *(c.entity for c in ranked)]}.values())

    def _evidence(self, name: Name) -> Iterator[tuple[Entity, float]]:
        """How strongly each match speaks for its entity. The longer a name, the less likely a match by chance."""
        size = min(len(sound(name.romans[0])), _MAX_SOUNDS) if name.romans else 0

        def weigh(matches: list[Match], bonus: float) -> Iterator[tuple[Entity, float]]:
            return ((entity, bonus + _PER_SOUND * size * (alike - _CHANCE_SIMILARITY)) for entity, alike in matches)

        for position, key in enumerate(name.keys[:4]):
            yield from weigh(self.kb.named(key), _EXACT if position == 0 else _EXACT - 4)
        for english in name.english:
            key = phrase_key(english)
            for form in dict.fromkeys([key, " ".join(word for word in key.split() if word not in FUNCTION_WORDS)]):
                yield from weigh(self.kb.named(form), _EXACT if english == name.translation else 0.0)
        for latin in dict.fromkeys([*name.romans[:3], *filter(is_latin, name.english[:1])]):
            yield from weigh(self.kb.sounding_like(latin, 15), 0.0)


def _type_score(mention: str, entity: str) -> float:
    if not mention or not entity or mention == entity:
        return 0.0
    return _OTHER_PLACE if {mention, entity} <= PLACES else _OTHER_TYPE
