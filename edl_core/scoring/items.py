"""The gold's and the system's mentions, in the form in which the measures compare them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from edl_core.text import NIL, Document, Mention, Span, is_nil


class Item(NamedTuple):
    """One mention."""

    document: str
    span: Span
    type: str
    mention_type: str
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

    @property
    def start(self) -> int:
        return self.span[0]

    @property
    def end(self) -> int:
        return self.span[1]


class Sides(NamedTuple):
    gold: list[Item]
    system: list[Item]

    def only(self, keep: Callable[[Item], bool]) -> "Sides":
        return Sides(gold=list(filter(keep, self.gold)), system=list(filter(keep, self.system)))

    def with_known_links(self) -> "Sides":
        return self.only(lambda item: item.has_known_link)

    def grouped(self, key: Callable[[Item], str]) -> dict[str, "Sides"]:
        groups: defaultdict[str, Sides] = defaultdict(lambda: Sides(gold=[], system=[]))
        for item in self.gold:
            groups[key(item)].gold.append(item)
        for item in self.system:
            groups[key(item)].system.append(item)
        return dict(groups)


def sides_of(
    gold: Iterable[Document],
    system: Iterable[Document],
    types: Collection[str] | None = None,
    unlinked: Collection[str] | None = None,
) -> Sides:
    """Pair documents by id. Text that the gold side has not reviewed does not count.

    `unlinked` has the ids of the gold documents that nobody has linked. By default, `unlinked_documents` finds them.
    """
    references = {document.id: document for document in gold}
    if unlinked is None:
        unlinked = unlinked_documents(references.values())

    def items_in(documents: Iterable[Document]) -> list[Item]:
        items: list[Item] = []
        for document in documents:
            # A TAC table has no row for a document without names.
            reference = references.get(document.id) or replace(document, mentions=())
            items.extend(_items(document, reference, types, is_linked=document.id not in unlinked))
        return items

    return Sides(gold=items_in(references.values()), system=items_in(system))


def unlinked_documents(gold: Collection[Document]) -> set[str]:
    """The ids of the documents that say nothing about links.

    One that has no names counts as linked only if all of those that have names are linked.
    """
    linked = {document.id for document in gold if _has_links(document)}
    with_names = {document.id for document in gold if document.mentions}
    if linked and linked == with_names:
        return set()
    return {document.id for document in gold} - linked


def _has_links(document: Document) -> bool:
    return any(mention.kb_id for mention in document.mentions)


def _longer_first(mention: Mention) -> Span:
    """The order in which neleval finds an entity's first mention."""
    return mention.start, -mention.end


def _main_links(reference: Document) -> dict[tuple[Span, str], str | None]:
    """Where the gold accepts other links on a span too, the main link that each of them counts as."""
    main_links = {}
    for mention in reference.mentions:
        for alt_id in mention.alt_ids:
            main_links[mention.span, alt_id] = mention.kb_id
    return main_links


def _items(document: Document, reference: Document, types: Collection[str] | None, is_linked: bool) -> Iterator[Item]:
    """The items of a document of either side. `reference` is the gold document of the same id."""
    undecided_spans = {mention.span for mention in reference.mentions if not mention.kb_id}
    main_links = _main_links(reference)
    seen_entities: set[Hashable] = set()
    for mention in sorted(document.mentions, key=_longer_first):
        if types and mention.type not in types:
            continue
        starts_in_reviewed_text = reference.is_reviewed(mention.start, mention.start + 1)
        if not starts_in_reviewed_text:
            continue
        link = main_links.get((mention.span, mention.kb_id or ""), mention.kb_id)
        # A name with no link and no cluster is an entity that equals no other.
        entity = object() if link in (None, NIL) else link
        has_known_link = is_linked and mention.span not in undecided_spans
        yield Item(
            document=document.id,
            span=mention.span,
            type=mention.type,
            mention_type=mention.mention_type,
            link=NIL if is_nil(link) else entity,
            entity=entity,
            is_first=entity not in seen_entities,
            has_known_link=has_known_link,
            lang=reference.lang,
            genre=reference.genre,
        )
        if has_known_link:
            seen_entities.add(entity)
