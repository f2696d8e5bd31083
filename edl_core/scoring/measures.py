"""One table of measures: each is a key to compare, a filter, and a way to count."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from edl_core.text import NIL, Document, Mention, Span, is_nil
from edl_core.text.stretches import Stretches


class Item(NamedTuple):
    document: str
    span: Span
    type: tuple[str, str]
    """With NAM or NOM: TAC counts a wrong one as a wrong type."""
    link: Hashable
    """The KB id, or NIL for every cluster. An undecided link equals no other."""
    entity: Hashable
    """The KB id or the cluster."""
    is_first: bool
    """Whether it is the entity's first mention in the document."""
    has_known_link: bool
    """Whether the gold says what is right here. If not, no measure of links or clusters counts it."""
    lang: str
    genre: str


class Sides(NamedTuple):
    gold: list[Item]
    system: list[Item]

    def only(self, keep: Callable[[Item], bool]) -> "Sides":
        return Sides(*(list(filter(keep, side)) for side in self))

    def grouped(self, key: Callable[[Item], str]) -> dict[str, "Sides"]:
        groups: defaultdict[str, Sides] = defaultdict(lambda: Sides([], []))
        for item in self.gold:
            groups[key(item)].gold.append(item)
        for item in self.system:
            groups[key(item)].system.append(item)
        return dict(groups)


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
    keep: Callable[[Item], bool] | None = None
    cluster: Key | None = None
    """With it, clusters are aligned one to one (CEAF); without, keys are compared as sets."""
    needs_links: bool = True


def _span(item: Item) -> Hashable:
    return item.document, item.span


def _typed(item: Item) -> Hashable:
    return item.document, item.span, item.type


def _linked(item: Item) -> Hashable:
    return item.document, item.span, item.type, item.link


def _untyped(item: Item) -> Hashable:
    return item.document, item.span, item.link


def _in_kb(item: Item) -> bool:
    return isinstance(item.link, str) and item.link != NIL


def _entity(item: Item) -> Hashable:
    return item.entity


NERC = "strong_typed_mention_match"
MEASURES = {
    "strong_mention_match": Measure("NER", _span, needs_links=False),
    NERC: Measure("NERC", _typed, needs_links=False),
    "strong_typed_all_match": Measure("NERLC", _linked),
    "strong_typed_link_match": Measure("NELC", _linked, _in_kb),
    "strong_typed_nil_match": Measure("NENC", _typed, lambda item: item.link == NIL),
    "entity_match": Measure("KBIDs", lambda item: (item.document, item.link), _in_kb),
    "strong_all_match": Measure("Links and NILs", _untyped),
    "strong_link_match": Measure("Links", _untyped, _in_kb),
    "strong_nil_match": Measure("NILs", _span, lambda item: item.link == NIL),
    "mention_ceaf": Measure("CEAFm", _span, cluster=_entity),
    "typed_mention_ceaf": Measure("CEAFmC", _typed, cluster=_entity),
    "typed_mention_ceaf_plus": Measure("CEAFmC+", _linked, cluster=_entity),
    "mention_ceaf;docid=<micro>": Measure("CEAFm-doc", _span, cluster=lambda item: (item.document, item.entity)),
    "mention_ceaf:is_first:span": Measure("CEAFm-1st", _span, lambda item: item.is_first, _entity),
}


def score(
    gold: Iterable[Document],
    system: Iterable[Document],
    types: Collection[str] | None = None,
    measures: Iterable[str] = MEASURES,
) -> dict[str, Counts]:
    return counted(sides_of(gold, system, types), measures)


def sides_of(
    gold: Iterable[Document],
    system: Iterable[Document],
    types: Collection[str] | None = None,
    unlinked: Collection[str] | None = None,
) -> Sides:
    """Pairs documents by id. Text that the gold side has not reviewed does not count.

    `unlinked` has the ids of the gold documents that nobody has linked. By default, `unlinked_documents` finds them.
    """
    references = {document.id: document for document in gold}
    if unlinked is None:
        unlinked = unlinked_documents(references.values())
    sides = Sides([], [])
    for side, documents in ((sides.gold, references.values()), (sides.system, system)):
        for document in documents:
            # A TAC table has no row for a document without names.
            reference = references.get(document.id) or replace(document, mentions=())
            side.extend(_items(document, reference, types, is_linked=document.id not in unlinked))
    return sides


def unlinked_documents(gold: Collection[Document]) -> set[str]:
    """The ids of those that say nothing about links. One with no names was linked only if all the others were."""
    linked = {document.id for document in gold if any(mention.kb_id for mention in document.mentions)}
    if linked and all(document.id in linked for document in gold if document.mentions):
        return set()
    return {document.id for document in gold} - linked


def _longer_first(mention: Mention) -> Span:
    """The order in which neleval finds an entity's first mention."""
    return mention.start, -mention.end


def _items(document: Document, reference: Document, types: Collection[str] | None, is_linked: bool) -> Iterator[Item]:
    reviewed = Stretches(reference.reviewed)
    undecided = {mention.span for mention in reference.mentions if not mention.kb_id}
    also_right = {(m.span, other): m.kb_id for m in reference.mentions for other in m.alt_ids}
    seen: set[Hashable] = set()
    for mention in sorted(document.mentions, key=_longer_first):
        if (types and mention.type not in types) or not reviewed.cover(mention.start, mention.start + 1):
            continue
        link = also_right.get((mention.span, mention.kb_id or ""), mention.kb_id)
        entity = object() if link in (None, NIL) else link
        has_known_link = is_linked and mention.span not in undecided
        yield Item(
            document=document.id,
            span=mention.span,
            type=(mention.type, mention.mention_type),
            link=NIL if is_nil(link) else entity,
            entity=entity,
            is_first=entity not in seen,
            has_known_link=has_known_link,
            lang=reference.lang,
            genre=reference.genre,
        )
        if has_known_link:
            seen.add(entity)


def by_measure(sides: Sides, names: Iterable[str]) -> Iterator[tuple[str, Measure, Sides]]:
    """The items that each measure counts."""
    with_known_links = sides.only(lambda item: item.has_known_link)
    for name in names:
        measure = MEASURES[name]
        items = with_known_links if measure.needs_links else sides
        yield name, measure, items.only(measure.keep) if measure.keep else items


def counted(sides: Sides, names: Iterable[str] = MEASURES) -> dict[str, Counts]:
    return {name: _count(measure, *own) for name, measure, own in by_measure(sides, names)}


def _count(measure: Measure, gold: list[Item], system: list[Item]) -> Counts:
    if measure.cluster is None:
        right, given = set(map(measure.key, gold)), set(map(measure.key, system))
        return Counts(len(right & given), len(given), len(right))
    rows, columns = (_clusters(side, measure.key, measure.cluster) for side in (gold, system))
    shared = Counter((row, columns[key]) for key, row in rows.items() if key in columns)
    return Counts(_best_alignment(shared), len(columns), len(rows))


def _clusters(items: list[Item], key: Key, cluster: Key) -> dict[Hashable, int]:
    numbers: defaultdict[Hashable, int] = defaultdict(lambda: len(numbers))
    return {key(item): numbers[cluster(item)] for item in items}


def _best_alignment(shared: Counter[tuple[int, int]]) -> int:
    """The most mentions that a one-to-one pairing of clusters can have in common."""
    if not shared:
        return 0
    (rows, columns), sizes = np.array(list(shared)).T, np.array(list(shared.values()))
    # A pair that shares more than its two clusters have elsewhere is in every best pairing. Most are such.
    is_sure = 3 * sizes > np.bincount(rows, sizes)[rows] + np.bincount(columns, sizes)[columns]
    is_open = ~(np.isin(rows, rows[is_sure]) | np.isin(columns, columns[is_sure]))
    rest = _matched(rows[is_open], columns[is_open], sizes[is_open]) if is_open.any() else 0
    return int(sizes[is_sure].sum()) + rest


def _matched(rows: np.ndarray, columns: np.ndarray, sizes: np.ndarray) -> int:
    from scipy.sparse import coo_array, eye_array, hstack
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    places = tuple(np.unique(own, return_inverse=True)[1].astype(np.int32) for own in (rows, columns))
    # Every row must be matched, so each gets a spare partner worth 1, and real pairs are worth 1 more.
    pairs = coo_array((sizes + 1.0, places))
    graph = hstack([pairs, eye_array(pairs.shape[0])], format="csr")
    chosen = min_weight_full_bipartite_matching(graph, maximize=True)
    return int(graph[chosen].sum()) - int(pairs.shape[0])
