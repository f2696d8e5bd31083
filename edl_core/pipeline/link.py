"""Decides the links of one document's mentions."""

from dataclasses import replace

from edl_core.linking import Clusters, Linker, name_of
from edl_core.linking.nil import fuller_name
from edl_core.reading import Reader
from edl_core.text import NIL, Document


def link(document: Document, reader: Reader, linker: Linker, clusters: Clusters, decide_all: bool = False) -> Document:
    """Give mentions their links.

    For a person to check, a doubtful link stays undecided, and a name in no known cluster gets bare NIL.
    With `decide_all`, each gets its likeliest link, and new clusters are started.
    """
    names = [name_of(document.surface(m), m.type, reader, m.translation) for m in document.mentions]
    decided: dict[tuple[str, str], str | None] = {}
    linked = []
    for mention, own in zip(document.mentions, names, strict=True):
        name = fuller_name(own, names)
        if (name.text, name.type) not in decided:
            ranking = linker.rank(name)
            best = ranking.best if decide_all or ranking.is_sure else None
            if best == NIL:
                best = clusters.find(name) or (clusters.mint(name) if decide_all else NIL)
            decided[name.text, name.type] = best
        linked.append(replace(mention, kb_id=decided[name.text, name.type]))
    return replace(document, mentions=tuple(linked))
