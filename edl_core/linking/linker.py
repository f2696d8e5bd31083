"""Ranks a name's candidates against NIL, and searches the KB for what a person types."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from edl_core.kb import Entity, EntityName, KnowledgeBase
from edl_core.kb.ids import geonames_id, id_in
from edl_core.linking.candidates import CandidateFinder, NameMatch
from edl_core.linking.context import Context
from edl_core.linking.features import feature_rows
from edl_core.linking.name import Name, in_english
from edl_core.linking.name_match import Fit
from edl_core.linking.ranker import Ranker
from edl_core.linking.settings import SEARCH
from edl_core.text import NIL, is_nil, phrase_key, standard_type
from edl_core.transliteration.sound import is_latin

MIN_PROBABILITY_TO_DECIDE = 0.7
"""A link that is less probable than this is left for a person to decide."""
ADDED_POPULARITY = 0.8
"""That of an entity which the team added. It is high, because the team has met the entity."""

_TYPED_TYPE_TRUST = 0.4
"""How much the mention's type counts when a person searches."""
_LIKELY_RESULT = 0.3
"""A search result that is more probable than this comes before most names that only start with what was typed."""
_PREFIX_RESULTS = 5

_UNTRAINED = Ranker()


@lru_cache(maxsize=4)
def _shared_finder(kb: KnowledgeBase, ranker: Ranker, translate: bool) -> CandidateFinder:
    """A finder remembers each name's candidates, so linkers share it."""
    return CandidateFinder(kb, ranker.spelling, translate)


class Candidate(NamedTuple):
    entity: Entity
    probability: float


class Ranking(NamedTuple):
    candidates: list[Candidate]
    """The most probable first."""
    nil_probability: float
    cluster: str = NIL
    """The NIL cluster in which the team has put this name before, if any."""

    @property
    def best(self) -> str:
        """The most probable link: an entity's id, or else `cluster`."""
        if self.candidates and self.candidates[0].probability > self.nil_probability:
            return self.candidates[0].entity.id
        return self.cluster

    @property
    def probability(self) -> float:
        """That of the best link."""
        if not self.candidates:
            return self.nil_probability
        return max(self.nil_probability, self.candidates[0].probability)


class Linker:
    def __init__(
        self,
        kb: KnowledgeBase,
        confirmed: Mapping[str, Counter[str]] | None = None,
        added: Iterable[Entity] = (),
        ranker: Ranker | None = None,
        translate: bool = True,
        types: Collection[str] = (),
    ) -> None:
        """`confirmed` counts the links that people have made, by the name's key. `added` entities join the KB's.

        Names and added entities are of the project's `types`, which the KB may call something else.
        """
        self._types = types
        self.kb = kb
        self.ranker = ranker or _UNTRAINED
        self.confirmed = self.ranker.confirmed if confirmed is None else confirmed
        self.added = {entity.id: replace(entity, type=standard_type(entity.type, types)) for entity in added}
        self._finder = _shared_finder(kb, self.ranker, translate)
        # The team's names are aliases too, so that their other forms are found.
        self._team_names = [*_names_of_added(self.added.values()), *_confirmed_names(self.confirmed)]
        self._team_keys = [team_name.key for team_name in self._team_names]
        self._candidates = lru_cache(maxsize=2000)(self._find_candidates)

    def get(self, ids: Iterable[str]) -> dict[str, Entity]:
        """Like `KnowledgeBase.get`, but it knows the added entities too."""
        wanted = list(ids)
        added = {id: self.added[id] for id in wanted if id in self.added}
        return added | self.kb.get(wanted)

    def rank(self, name: Name, context: Context | None = None, type_trust: float = 1.0) -> Ranking:
        """`type_trust` is from 0 to 1, and is less where the name's type may be wrong."""
        entities, rows = self.rows(name, context, type_trust)
        # The network has only seen names in their documents.
        ranker = self.ranker if context else _UNTRAINED
        scores = ranker.scores(rows)
        *probabilities, nil_probability = np.exp(scores - np.logaddexp.reduce(scores)).tolist()
        candidates = list(map(Candidate, entities, probabilities))
        candidates.sort(key=lambda candidate: (-candidate.probability, candidate.entity.id))
        cluster_votes = {link: count for link, count in self._votes(name).items() if is_nil(link)}
        return Ranking(
            candidates=candidates[: SEARCH.max_candidates],
            nil_probability=nil_probability,
            cluster=_most_voted(cluster_votes),
        )

    def rows(self, name: Name, context: Context | None, type_trust: float = 1.0) -> tuple[list[Entity], np.ndarray]:
        """The name's candidates, and their features: [candidates + 1, features], with NIL last."""
        name = name._replace(type=standard_type(name.type, self._types))
        matches, entities = self._candidates(name)
        rows = feature_rows(
            name=name,
            matches=matches,
            entities=entities,
            votes=self._votes(name),
            context=context or Context(),
            kb=self.kb,
            type_trust=type_trust,
        )
        return entities, rows

    def _votes(self, name: Name) -> Counter[str]:
        """The links that people gave the name as it is written, or else without its affixes."""
        for key in name.keys:
            if votes := self.confirmed.get(key):
                return votes
        return Counter()

    def _find_candidates(self, name: Name) -> tuple[list[NameMatch], list[Entity]]:
        """Two lists in the same order. A link that leads to no entity, such as a NIL cluster, is left out."""
        matches = self._matches_by_link(name)
        entities = self.get(matches)
        # Several ids may lead to one entity, which is then kept under the last of them.
        link_by_entity = {entity.id: link for link, entity in entities.items()}
        kept_links = set(link_by_entity.values())
        links = [link for link in matches if link in kept_links]
        return [matches[link] for link in links], [entities[link] for link in links]

    def _matches_by_link(self, name: Name) -> dict[str, NameMatch]:
        matches = {match.entity_name.entity_id: match for match in self._finder.best_matches(name)}
        if self._team_names:
            for match in self._finder.matches(name, self._look_up_team_names):
                link = match.entity_name.entity_id
                if link not in matches or match.fit.total > matches[link].fit.total + SEARCH.team_name_margin:
                    matches[link] = match
        # What people have linked the name to is a candidate, even if none of its names fits.
        for link in self._votes(name):
            if link not in matches:
                matches[link] = NameMatch(EntityName(key="", entity_id=link), Fit())
        return matches

    def _look_up_team_names(self, name: Name, spellings: list[str]) -> list[EntityName]:
        """Those that are like the name as it is written, or like its likeliest spelling."""
        found: list[EntityName] = []
        for query in dict.fromkeys([name.keys[0], *spellings[:1]]):
            hits = process.extract(
                query,
                self._team_keys,
                scorer=fuzz.ratio,
                score_cutoff=SEARCH.min_team_name_likeness,
                limit=SEARCH.team_names,
            )
            found.extend(self._team_names[position] for _, _, position in hits)
        return found

    def search(self, typed: Name, is_whole: bool = False) -> list[Entity]:
        """The entities for what a person types, best first: an id, an address, or a name in any script.

        Unless `is_whole`, the name may be only begun.
        """
        text = typed.text
        id = id_in(text)
        possible_ids = dict.fromkeys([text, id, text.upper()])
        by_id = list(self.get(possible_ids).values())[:1]
        if text.isascii() and text.isdigit():
            # A number has no sound, but may be GeoNames' own id.
            by_geonames_id = self.get([geonames_id(text)]).values()
            return [*by_id, *by_geonames_id, *self.kb.starting_with(text, _PREFIX_RESULTS)]
        is_address = "/" in text and id != text
        if is_address:
            return by_id or self._search_by_title(id, typed.type)

        candidates = self.rank(typed, type_trust=_TYPED_TYPE_TRUST).candidates
        results = by_id
        if typed.keys and not is_whole:
            results += self._completions(typed, candidates)
        results += [candidate.entity for candidate in candidates]
        return list({entity.id: entity for entity in results}.values())

    def _search_by_title(self, page_id: str, type: str) -> list[Entity]:
        """A KB that was built without Wikipedia's titles may still have the name."""
        site, _, title = page_id.partition(":")
        if "wiki" not in site:
            return []
        return self.search(in_english(title.replace("_", " "), type))

    def _completions(self, typed: Name, candidates: list[Candidate]) -> list[Entity]:
        """The first results for a name that may be only begun, with repeats.

        Names that start with it come before all but a likely entity of exactly that name.
        """
        key = typed.keys[0]
        likely = [candidate.entity for candidate in candidates if candidate.probability > _LIKELY_RESULT]
        exact_ids = {match.entity.id for match in self.kb.entities_by_alias(key)}
        exact = [entity for entity in likely if entity.id in exact_ids or phrase_key(entity.name) in typed.keys]
        team_links = [team_name.entity_id for team_name in self._team_names if team_name.key.startswith(key)]
        from_team = self.get(team_links).values()
        from_kb = self.kb.starting_with(key, _PREFIX_RESULTS)
        return [*exact, *from_team, *from_kb[:1], *likely, *from_kb]


def _names_of_added(entities: Iterable[Entity]) -> Iterator[EntityName]:
    for entity in entities:
        for text in chain([entity.name], *entity.aliases.values()):
            if key := phrase_key(text):
                langs = "eng" if is_latin(text) else ""
                yield EntityName(key=key, entity_id=entity.id, is_main=text == entity.name, langs=langs)


def _confirmed_names(confirmed: Mapping[str, Counter[str]]) -> Iterator[EntityName]:
    """Each linked name, as an alias of the entity that it was most often linked to."""
    for key, votes in confirmed.items():
        link = _most_voted(votes)
        if key and not is_nil(link):
            yield EntityName(key, link)


def _most_voted(votes: Mapping[str, int]) -> str:
    return max(votes, key=votes.__getitem__, default=NIL)
