"""Whether two sources mean the same entity.

Wikidata's, GeoNames', Wikipedia's and Freebase's ids mean the same everywhere. Any other id means something only within
its source, so there the names, types and descriptions decide.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

import regex
from rapidfuzz import fuzz

from edl_core.kb.entity import Entity
from edl_core.kb.ids import is_generated, is_global, unqualified
from edl_core.kb.index import KnowledgeBase
from edl_core.kb.schema import LONGEST_ALIAS
from edl_core.text import PLACES, phrase_key

_RESPELLED_NAME = 90
_CORRECTED_DESCRIPTION = 80
"""How alike, out of 100, a text stays when it is corrected."""
_MAX_NAMESAKES = 500

Rule = Callable[[Entity, Entity], bool]


def name_key(entity: Entity) -> str:
    return phrase_key(entity.name[:LONGEST_ALIAS]) or entity.name


def types_agree(first: Entity, second: Entity) -> bool:
    types = {first.type, second.type} - {""}
    return len(types) < 2 or types <= set(PLACES)


def _is_corrected(first: str, second: str, likeness: int) -> bool:
    """“Ward 11” is no correction of “Ward 12”."""
    has_same_numbers = regex.findall(r"\d+", first) == regex.findall(r"\d+", second)
    return has_same_numbers and fuzz.ratio(first.casefold(), second.casefold()) >= likeness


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
    return _is_corrected(old.description, new.description, _CORRECTED_DESCRIPTION)


def _keeps_its_id(old: Entity, new: Entity) -> bool:
    return _has_same_id(old, new) and types_agree(old, new)


def _has_nothing_against_it(old: Entity, new: Entity) -> bool:
    """Enough for a name that only one row has in each source."""
    if is_global(new.id) or not types_agree(old, new):
        return False
    have_no_ids = is_generated(old.id) and is_generated(new.id)
    return have_no_ids or not old.description or not new.description


def _pair_namesakes(olds: list[Entity], news: list[Entity]) -> dict[str, Entity]:
    """By old id. The strongest evidence goes first, and a rule pairs two only if it fits neither with another."""
    rules: list[Rule] = [_is_unchanged, _has_same_description, _has_corrected_description, _keeps_its_id]
    if len(olds) == 1 and sum(not is_global(new.id) for new in news) == 1:
        rules.append(_has_nothing_against_it)
    paired: dict[str, Entity] = {}
    for rule in rules:
        fitting = [(old, new) for old in olds for new in news if rule(old, new)]
        old_uses = Counter(old.id for old, _ in fitting)
        new_uses = Counter(new.id for _, new in fitting)
        paired |= {old.id: new for old, new in fitting if old_uses[old.id] == new_uses[new.id] == 1}
        taken = {new.id for new in paired.values()}
        olds = [old for old in olds if old.id not in paired]
        news = [new for new in news if new.id not in taken]
    return paired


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
        """By a global id, or else as a row of a sheet, which may have been corrected or renumbered."""
        if found := self._by_global_id([entity.id, *self._old.other_ids(entity.id)]):
            return found
        if is_global(entity.id):
            return None
        return self._pairs(entity).get(entity.id) or self._renamed(entity)

    def with_same_id(self, entity: Entity) -> Entity | None:
        """For an entity that came from no source, of which a mere namesake proves nothing."""
        if is_global(entity.id):
            return self._by_global_id([entity.id])
        found = self._new.get([entity.id]).get(entity.id)
        return found if found and self._is_recognisable(entity, found) else None

    def _by_global_id(self, ids: list[str]) -> Entity | None:
        global_ids = list(filter(is_global, ids))
        found = self._new.get(global_ids)
        return next((found[id] for id in global_ids if id in found), None)

    def _comparable(self, entity: Entity) -> Entity:
        return replace(entity, type=self._type_name(entity.type))

    def _pairs(self, entity: Entity) -> dict[str, Entity]:
        key = name_key(entity)
        if key not in self._pairs_by_name:
            namesakes = [*_called(self._old, key), *self._kept[key], entity]
            olds = {old.id: self._comparable(old) for old in namesakes if not is_global(old.id)}
            news = [
                replace(self._comparable(new), same_as=tuple(self._new.other_ids(new.id)))
                for new in _called(self._new, key)
            ]
            self._pairs_by_name[key] = _pair_namesakes(list(olds.values()), news)
        return self._pairs_by_name[key]

    def _renamed(self, entity: Entity) -> Entity | None:
        """The row with its id, if that has a new form of its name, and neither form is another row's."""
        id = unqualified(entity.id)
        found = self._new.get([id]).get(id)
        if found is None or not self._is_recognisable(entity, found):
            return None
        rivals = [*_called(self._new, name_key(entity)), *_called(self._old, name_key(found))]
        return found if all(is_global(rival.id) for rival in rivals) else None

    def _is_recognisable(self, old: Entity, new: Entity) -> bool:
        if not types_agree(self._comparable(old), self._comparable(new)):
            return False
        old_key, new_key = name_key(old), name_key(new)
        is_alias = self._new.has_name(new.id, old_key) or self._old.has_name(old.id, new_key)
        return is_alias or _is_corrected(old_key, new_key, _RESPELLED_NAME)


def _called(kb: KnowledgeBase, key: str) -> list[Entity]:
    return kb.with_main_name(key, _MAX_NAMESAKES)
