"""One table of measures: each is a key to compare, a filter, and a way to count."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from typing import NamedTuple

from edl_core.scoring.ceaf import most_shared_mentions
from edl_core.scoring.items import Item, Sides, sides_of
from edl_core.text import NIL, Document


class Counts(NamedTuple):
    matched: int
    system: int
    gold: int

    @property
    def precision(self) -> float:
        return self.matched / self.system if self.system else 0.0

    @property
    def recall(self) -> float:
        return self.matched / self.gold if self.gold else 0.0

    @property
    def fscore(self) -> float:
        return 2 * self.matched / (self.system + self.gold) if self.matched else 0.0

    def as_dict(self) -> dict[str, float]:
        return {"precision": self.precision, "recall": self.recall, "fscore": self.fscore}


Key = Callable[[Item], Hashable]


class Measure(NamedTuple):
    title: str
    key: Key
    """What a system's item must have in common with a gold one to match it."""
    keep: Callable[[Item], bool] | None = None
    """Which items count. Without it, all do."""
    cluster: Key | None = None
    """With it, clusters are aligned one to one (CEAF); without, keys are compared as sets."""
    needs_links: bool = True


def _span(item: Item) -> Hashable:
    return item.document, item.span


def _span_and_type(item: Item) -> Hashable:
    """TAC counts NAM for NOM, or NOM for NAM, as a wrong type."""
    return item.document, item.span, item.type, item.mention_type


def _span_and_link(item: Item) -> Hashable:
    return item.document, item.span, item.link


def _span_type_and_link(item: Item) -> Hashable:
    return item.document, item.span, item.type, item.mention_type, item.link


def _link_in_document(item: Item) -> Hashable:
    return item.document, item.link


def _entity(item: Item) -> Hashable:
    return item.entity


def _entity_in_document(item: Item) -> Hashable:
    return item.document, item.entity


def _is_in_kb(item: Item) -> bool:
    return isinstance(item.link, str) and item.link != NIL


def _is_nil(item: Item) -> bool:
    return item.link == NIL


def _is_first(item: Item) -> bool:
    return item.is_first


NERC = "strong_typed_mention_match"
MEASURES = {
    "strong_mention_match": Measure("NER", key=_span, needs_links=False),
    NERC: Measure("NERC", key=_span_and_type, needs_links=False),
    "strong_typed_all_match": Measure("NERLC", key=_span_type_and_link),
    "strong_typed_link_match": Measure("NELC", key=_span_type_and_link, keep=_is_in_kb),
    "strong_typed_nil_match": Measure("NENC", key=_span_and_type, keep=_is_nil),
    "entity_match": Measure("KBIDs", key=_link_in_document, keep=_is_in_kb),
    "strong_all_match": Measure("Links and NILs", key=_span_and_link),
    "strong_link_match": Measure("Links", key=_span_and_link, keep=_is_in_kb),
    "strong_nil_match": Measure("NILs", key=_span, keep=_is_nil),
    "mention_ceaf": Measure("CEAFm", key=_span, cluster=_entity),
    "typed_mention_ceaf": Measure("CEAFmC", key=_span_and_type, cluster=_entity),
    "typed_mention_ceaf_plus": Measure("CEAFmC+", key=_span_type_and_link, cluster=_entity),
    "mention_ceaf;docid=<micro>": Measure("CEAFm-doc", key=_span, cluster=_entity_in_document),
    "mention_ceaf:is_first:span": Measure("CEAFm-1st", key=_span, keep=_is_first, cluster=_entity),
}


def score(
    gold: Iterable[Document],
    system: Iterable[Document],
    types: Collection[str] | None = None,
    measures: Iterable[str] = MEASURES,
) -> dict[str, Counts]:
    """The counts of each measure, for documents that are paired by id."""
    return counted(sides_of(gold, system, types), measures)


def by_measure(sides: Sides, names: Iterable[str]) -> Iterator[tuple[str, Measure, Sides]]:
    """Each of these measures, with its name and the items that it counts."""
    with_known_links = sides.with_known_links()
    for name in names:
        measure = MEASURES[name]
        items = with_known_links if measure.needs_links else sides
        if measure.keep:
            items = items.only(measure.keep)
        yield name, measure, items


def counted(sides: Sides, names: Iterable[str] = MEASURES) -> dict[str, Counts]:
    counts = {}
    for name, measure, items in by_measure(sides, names):
        if measure.cluster is None:
            counts[name] = _count_as_sets(items, measure.key)
        else:
            counts[name] = _count_as_clusters(items, measure.key, measure.cluster)
    return counts


def _count_as_sets(sides: Sides, key: Key) -> Counts:
    gold_keys = set(map(key, sides.gold))
    system_keys = set(map(key, sides.system))
    return Counts(matched=len(gold_keys & system_keys), system=len(system_keys), gold=len(gold_keys))


def _count_as_clusters(sides: Sides, key: Key, cluster: Key) -> Counts:
    gold_clusters = _cluster_numbers(sides.gold, key, cluster)
    system_clusters = _cluster_numbers(sides.system, key, cluster)
    shared_keys = [item_key for item_key in gold_clusters if item_key in system_clusters]
    overlaps = Counter((gold_clusters[item_key], system_clusters[item_key]) for item_key in shared_keys)
    return Counts(matched=most_shared_mentions(overlaps), system=len(system_clusters), gold=len(gold_clusters))


def _cluster_numbers(items: list[Item], key: Key, cluster: Key) -> dict[Hashable, int]:
    """For each item's key, the number of its cluster."""
    number_by_cluster: dict[Hashable, int] = {}
    number_by_key = {}
    for item in items:
        number_by_key[key(item)] = number_by_cluster.setdefault(cluster(item), len(number_by_cluster))
    return number_by_key
