"""Finds a name's candidates in the KB, and ranks them against NIL."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from edl_core.kb import Entity, KnowledgeBase, Match
from edl_core.kb.sound import is_latin
from edl_core.linking.name import Name
from edl_core.reading.english import FUNCTION_WORDS
from edl_core.text import NIL, is_nil, phrase_key

TOP = 30
PLACES = {"GPE", "LOC", "FAC"}

# Set by hand. A candidate's score is compared with NIL's in a softmax.
_SIMILARITY, _POPULARITY, _OTHER_PLACE, _OTHER_TYPE, _CONFIRMED = 16.0, 7.0, -1.0, -6.0, 12.0
_NIL_SCORE = 14.5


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


class Linker:
    def __init__(self, kb: KnowledgeBase, confirmed: Mapping[str, Counter[str]] | None = None) -> None:
        """`confirmed` counts the links that people have made, by the name's key."""
        self.kb, self.confirmed = kb, confirmed or {}

    def rank(self, name: Name) -> Ranking:
        votes = next((self.confirmed[key] for key in name.keys if key in self.confirmed), Counter())
        matches = [*self._matches(name), *(Match(entity, 0.7) for entity in self.kb.get(votes).values())]
        scores: dict[str, tuple[float, Entity]] = {}
        for entity, similarity in matches:
            score = _SIMILARITY * similarity + _POPULARITY * entity.popularity + _type_score(name.type, entity.type)
            score += _CONFIRMED * votes[entity.id] / max(votes.total(), 1)
            if entity.id not in scores or score > scores[entity.id][0]:
                scores[entity.id] = score, entity
        best = sorted(scores.values(), key=lambda pair: (-pair[0], pair[1].id))[:TOP]
        clusters = Counter({link: count for link, count in votes.items() if is_nil(link)})
        nil = math.exp(_NIL_SCORE + _CONFIRMED * clusters.total() / max(votes.total(), 1))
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

    def _matches(self, name: Name) -> Iterator[Match]:
        """Each with its similarity, less a little where the form that matched was itself a guess."""
        for position, key in enumerate(name.keys[:4]):
            yield from _scaled(self.kb.named(key), 1.0 if position == 0 else 0.93)
        for english in name.english:
            key = phrase_key(english)
            bare = " ".join(word for word in key.split() if word not in FUNCTION_WORDS)
            for form in dict.fromkeys([key, bare]):
                yield from _scaled(self.kb.named(form), 0.97)
        for latin in dict.fromkeys([*name.romans[:3], *filter(is_latin, name.english[:1])]):
            yield from _scaled(self.kb.sounding_like(latin, 15), 0.97)


def _scaled(matches: list[Match], factor: float) -> Iterator[Match]:
    return (Match(entity, similarity * factor) for entity, similarity in matches)


def _type_score(mention: str, entity: str) -> float:
    if not mention or not entity or mention == entity:
        return 0.0
    return _OTHER_PLACE if {mention, entity} <= PLACES else _OTHER_TYPE
