"""Whether two sources mean the same entity.

Wikidata's, GeoNames', Wikipedia's and Freebase's ids mean the same everywhere. Any other id means something only within
its source, so there the names, types and descriptions decide.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import product

import regex
from rapidfuzz import fuzz

from edl_core.kb.entity import Entity
from edl_core.kb.ids import is_generated, is_global, unqualified
from edl_core.kb.index import KnowledgeBase
from edl_core.kb.schema import LONGEST_ALIAS
from edl_core.text import PLACES, phrase_key

# How alike, out of 100, a text stays when it is corrected.
_MIN_NAME_LIKENESS = 90
_MIN_DESCRIPTION_LIKENESS = 80
_MAX_NAMESAKES = 500

_Rule = Callable[[Entity, Entity], bool]
"""Says whether an old entity and a new one of the same name may be the same."""


def name_key(entity: Entity) -> str:
    return phrase_key(entity.name[:LONGEST_ALIAS]) or entity.name


def types_agree(first: Entity, second: Entity) -> bool:
    """An unknown type agrees with any other, and so do the kinds of place with each other."""
    types = {first.type, second.type} - {""}
    return len(types) < 2 or types <= set(PLACES)


def _is_corrected(first: str, second: str, min_likeness: int) -> bool:
    """Whether one text is a correction of the other. Numbers must stay: “Ward 11” is no correction of “Ward 12”."""
    has_same_numbers = regex.findall(r"\d+", first) == regex.findall(r"\d+", second)
    return has_same_numbers and fuzz.ratio(first.casefold(), second.casefold()) >= min_likeness


def _has_same_id(old: Entity, new: Entity) -> bool:
    return unqualified(old.id) in map(unqualified, (new.id, *new.same_as))


def _has_same_description(old: Entity, new: Entity) -> bool:
    if old.description != new.description:
        return False
    if old.description:
        return types_agree(old, new) or _has_same_id(old, new)
    return types_agree(old, new) and not is_global(new.id)


def _is_unchanged(old: Entity, new: Entity) -> bool:
    return _has_same_id(old, new) and _has_same_description(old, new)


def _has_corrected_description(old: Entity, new: Entity) -> bool:
    if is_global(new.id) or not types_agree(old, new):
        return False
    return _is_corrected(old.description, new.description, _MIN_DESCRIPTION_LIKENESS)


def _keeps_its_id(old: Entity, new: Entity) -> bool:
    return _has_same_id(old, new) and types_agree(old, new)


def _has_nothing_against_it(old: Entity, new: Entity) -> bool:
    """This is enough for a name that only one row has in each source."""
    if is_global(new.id) or not types_agree(old, new):
        return False
    have_no_ids = is_generated(old.id) and is_generated(new.id)
    return have_no_ids or not old.description or not new.description


def _pair_namesakes(old_entities: list[Entity], new_entities: list[Entity]) -> dict[str, Entity]:
    """The new entity for each old id that finds one. The rule with the strongest evidence goes first."""
    rules: list[_Rule] = [_is_unchanged, _has_same_description, _has_corrected_description, _keeps_its_id]
    new_rows = [new for new in new_entities if not is_global(new.id)]
    if len(old_entities) == 1 and len(new_rows) == 1:
        rules.append(_has_nothing_against_it)
    paired: dict[str, Entity] = {}
    for rule in rules:
        paired |= _unambiguous_pairs(rule, old_entities, new_entities)
        taken_ids = {new.id for new in paired.values()}
        old_entities = [old for old in old_entities if old.id not in paired]
        new_entities = [new for new in new_entities if new.id not in taken_ids]
    return paired


def _unambiguous_pairs(rule: _Rule, old_entities: list[Entity], new_entities: list[Entity]) -> dict[str, Entity]:
    """A rule pairs two entities only if it fits neither of them with another."""
    fitting = [(old, new) for old, new in product(old_entities, new_entities) if rule(old, new)]
    old_uses = Counter(old.id for old, _ in fitting)
    new_uses = Counter(new.id for _, new in fitting)
    return {old.id: new for old, new in fitting if old_uses[old.id] == 1 and new_uses[new.id] == 1}


class Counterparts:
    """Finds in a new KB the entities of an old one, and those that were kept beside the old one."""

    def __init__(
        self,
        old: KnowledgeBase,
        new: KnowledgeBase,
        kept: Iterable[Entity] = (),
        type_name: Callable[[str], str] = str,
    ) -> None:
        """`type_name` gives the one name of a type that has had several."""
        self._old = old
        self._new = new
        self._type_name = type_name
        self._kept: defaultdict[str, list[Entity]] = defaultdict(list)
        for entity in kept:
            self._kept[name_key(entity)].append(entity)
        self._pairs_by_name: dict[str, dict[str, Entity]] = {}

    def of(self, entity: Entity) -> Entity | None:
        """Finds it by a global id, or else as a row of a sheet, which may have been corrected or renumbered."""
        if found := self._by_global_id([entity.id, *self._old.other_ids(entity.id)]):
            return found
        if is_global(entity.id):
            return None
        return self._namesake_pairs(entity).get(entity.id) or self._renamed(entity)

    def with_same_id(self, entity: Entity) -> Entity | None:
        """Finds an entity that came from no source by its id alone, since a mere namesake proves nothing about it."""
        if is_global(entity.id):
            return self._by_global_id([entity.id])
        return self._recognisable_with_id(entity.id, entity)

    def _by_global_id(self, ids: list[str]) -> Entity | None:
        global_ids = [id for id in ids if is_global(id)]
        found = self._new.get(global_ids)
        for id in global_ids:
            if id in found:
                return found[id]
        return None

    def _recognisable_with_id(self, id: str, old: Entity) -> Entity | None:
        new = self._new.get([id]).get(id)
        if new and self._is_recognisable(old, new):
            return new
        return None

    def _comparable(self, entity: Entity) -> Entity:
        return replace(entity, type=self._type_name(entity.type))

    def _namesake_pairs(self, entity: Entity) -> dict[str, Entity]:
        """The counterparts of all the old entities with this one's name, by their old ids."""
        key = name_key(entity)
        if key in self._pairs_by_name:
            return self._pairs_by_name[key]
        old_namesakes = [*_namesakes_in(self._old, key), *self._kept[key], entity]
        old_by_id = {old.id: self._comparable(old) for old in old_namesakes if not is_global(old.id)}
        new_namesakes = []
        for new in _namesakes_in(self._new, key):
            other_ids = tuple(self._new.other_ids(new.id))
            new_namesakes.append(replace(self._comparable(new), same_as=other_ids))
        self._pairs_by_name[key] = _pair_namesakes(list(old_by_id.values()), new_namesakes)
        return self._pairs_by_name[key]

    def _renamed(self, entity: Entity) -> Entity | None:
        """The row with its id, if that has a new form of its name, and neither form is another row's."""
        found = self._recognisable_with_id(unqualified(entity.id), entity)
        if found is None:
            return None
        rivals = [*_namesakes_in(self._new, name_key(entity)), *_namesakes_in(self._old, name_key(found))]
        if all(is_global(rival.id) for rival in rivals):
            return found
        return None

    def _is_recognisable(self, old: Entity, new: Entity) -> bool:
        if not types_agree(self._comparable(old), self._comparable(new)):
            return False
        old_key = name_key(old)
        new_key = name_key(new)
        is_alias = self._new.has_name(new.id, old_key) or self._old.has_name(old.id, new_key)
        return is_alias or _is_corrected(old_key, new_key, _MIN_NAME_LIKENESS)


def _namesakes_in(kb: KnowledgeBase, key: str) -> list[Entity]:
    return kb.with_main_name(key, _MAX_NAMESAKES)
