"""Decides the links of one document's mentions."""

from dataclasses import replace

from edl_core.linking import Clusters, Linker, name_of
from edl_core.linking.nil import fuller_name
from edl_core.reading import Reader
from edl_core.text import NIL, Document


def link(document: Document, reader: Reader, linker: Linker, clusters: Clusters, mint: bool = False) -> Document:
    """Decide every mention's link. A name in no known cluster gets a new one if `mint`, or else bare NIL."""
    names = [name_of(document.surface(m), m.type, reader, m.translation) for m in document.mentions]
    decided: dict[tuple[str, str], str] = {}
    linked = []
    for mention, own in zip(document.mentions, names, strict=True):
        name = fuller_name(own, names)
        if (name.text, name.type) not in decided:
            best = linker.rank(name).best
            if best == NIL:
                best = clusters.find(name) or (clusters.mint(name) if mint else NIL)
            decided[name.text, name.type] = best
        linked.append(replace(mention, kb_id=decided[name.text, name.type]))
    return replace(document, mentions=tuple(linked))
