"""Ranks a name's candidates against NIL."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from edl_core.kb import Entity, KnowledgeBase, Named
from edl_core.kb.ids import geonames_id, id_in
from edl_core.linking import features
from edl_core.linking.candidates import TOP, Finder, Option
from edl_core.linking.context import Context
from edl_core.linking.name import Name, in_english
from edl_core.linking.name_match import Fit
from edl_core.linking.ranker import Ranker
from edl_core.text import NIL, is_nil, phrase_key
from edl_core.transliteration.sound import is_latin

SURE = 0.7
ADDED_POPULARITY = 0.8
"""An entity that the team added is one that it has met."""

_UNTRAINED = Ranker()


@lru_cache(maxsize=4)
def _finder(kb: KnowledgeBase, ranker: Ranker, translate: bool) -> Finder:
    """It remembers each name's candidates, so linkers share it."""
    return Finder(kb, ranker.spelling, translate)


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
    def probability(self) -> float:
        return max(self.nil_probability, *(candidate.probability for candidate in self.candidates[:1]), 0)


class Linker:
    def __init__(
        self,
        kb: KnowledgeBase,
        confirmed: Mapping[str, Counter[str]] | None = None,
        added: Iterable[Entity] = (),
        ranker: Ranker | None = None,
        translate: bool = True,
    ) -> None:
        """`confirmed` counts the links that people have made, by the name's key. `added` entities join the KB's."""
        self.kb, self.ranker = kb, ranker or _UNTRAINED
        self.confirmed = self.ranker.confirmed if confirmed is None else confirmed
        self.added = {entity.id: entity for entity in added}
        self._finder = _finder(kb, self.ranker, translate)
        self._own_names = [
            Named(key, text == entity.name, "eng" if is_latin(text) else "", 0, entity.id, "", 0.0)
            for entity in self.added.values()
            for text in (entity.name, *(alias for own in entity.aliases.values() for alias in own))
            if (key := phrase_key(text))
        ]
        self._own_names += (
            Named(key, False, "", 0, link, "", 0.0)
            for key, votes in self.confirmed.items()
            if key and not is_nil(link := max(votes, key=votes.__getitem__, default=NIL))
        )
        self._own_keys = [named.key for named in self._own_names]
        self._candidates = lru_cache(maxsize=2000)(self._candidates_for)

    def get(self, ids: Iterable[str]) -> dict[str, Entity]:
        wanted = list(ids)
        return {id: self.added[id] for id in wanted if id in self.added} | self.kb.get(wanted)

    def _near_own(self, name: Name, spellings: list[str]) -> list[Named]:
        """The team's names are aliases too, so that their other forms are found."""
        queries = dict.fromkeys([name.keys[0], *spellings[:1]])
        hits = (process.extract(key, self._own_keys, scorer=fuzz.ratio, score_cutoff=65, limit=5) for key in queries)
        return [self._own_names[position] for own in hits for _, _, position in own]

    def _votes(self, name: Name) -> Counter[str]:
        return next((self.confirmed[key] for key in name.keys if self.confirmed.get(key)), Counter())

    def _candidates_for(self, name: Name) -> tuple[list[Option], list[Entity]]:
        options = {option.named.id: option for option in self._finder.options(name)}
        for option in self._finder.among(name, self._near_own) if self._own_names else ():
            if option.named.id not in options or option.fit.total > options[option.named.id].fit.total + 1:
                options[option.named.id] = option
        for link in self._votes(name):
            options.setdefault(link, Option(Named("", False, "", 0, link, "", 0.0), Fit(0, 0, 0, 0), "name", False))
        entities = self.get(options)
        kept = {entity.id: id for id, entity in entities.items()}
        ids = [id for id in options if id in entities and kept[entities[id].id] == id]
        return [options[id] for id in ids], [entities[id] for id in ids]

    def rows(self, name: Name, context: Context | None, type_trust: float = 1.0) -> tuple[list[Entity], np.ndarray]:
        options, entities = self._candidates(name)
        votes = self._votes(name)
        return entities, features.rows(name, options, entities, votes, context or Context(), self.kb, type_trust)

    def rank(self, name: Name, context: Context | None = None, type_trust: float = 1.0) -> Ranking:
        entities, rows = self.rows(name, context, type_trust)
        # The network has only seen names in their documents.
        scores = (self.ranker if context else _UNTRAINED).scores(rows)
        *chances, nil = np.exp(scores - np.logaddexp.reduce(scores)).tolist()
        candidates = sorted(map(Candidate, entities, chances), key=lambda own: (-own.probability, own.entity.id))
        clusters = {link: count for link, count in self._votes(name).items() if is_nil(link)}
        return Ranking(candidates[:TOP], nil, max(clusters, key=clusters.__getitem__, default=NIL))

    def search(self, typed: Name, is_whole: bool = False) -> list[Entity]:
        """For what a person types: an id, an address, or a name in any script, which may be only begun."""
        given = id_in(typed.text)
        found = list(self.get(dict.fromkeys([typed.text, given, typed.text.upper()])).values())[:1]
        if typed.text.isascii() and typed.text.isdigit():  # a number has no sound, but may be GeoNames' own id
            by_number = self.get([geonames_id(typed.text)]).values()
            return [*found, *by_number, *self.kb.starting_with(typed.text, 5)]
        if "/" in typed.text and given != typed.text:
            # A KB that was built without Wikipedia's titles may still have the name.
            site, _, title = given.partition(":")
            return found or (self.search(in_english(title.replace("_", " "), typed.type)) if "wiki" in site else [])
        ranked = self.rank(typed, type_trust=0.4).candidates
        if typed.keys and not is_whole:
            # Names that start so come before all but a likely entity of exactly that name.
            begun = self.get(own.id for own in self._own_names if own.key.startswith(typed.keys[0])).values()
            likely = [own.entity for own in ranked if own.probability > 0.3]
            exact = {match.entity.id for match in self.kb.entities_by_alias(typed.keys[0])}
            found += (entity for entity in likely if entity.id in exact or phrase_key(entity.name) in typed.keys)
            starting = self.kb.starting_with(typed.keys[0], 5)
            found += [*begun, *starting[:1], *likely, *starting]
        return list({entity.id: entity for entity in [*found, *(own.entity for own in ranked)]}.values())
