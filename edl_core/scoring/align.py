"""Pairs a system's documents with the gold ones."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from edl_core.errors import EdlError
from edl_core.text import Document, Mention


def aligned(gold: Sequence[Document], system: Sequence[Document]) -> list[Document]:
    """The system's mentions under the gold ids and offsets: by id or, as CoNLL files have none, by text."""
    texts = {document.id: document.text for document in gold}
    if len(texts) < len(gold):
        raise EdlError("Two gold documents have the same id.")
    shared = [document for document in system if document.id in texts]
    if any(texts[d.id] != d.text and texts[d.id] and d.text for d in shared) or (system and not shared):
        return _by_letters(gold, system)
    return list(system)


def _by_letters(gold: Sequence[Document], system: Sequence[Document]) -> list[Document]:
    """For the same text, spaced and divided into documents differently."""
    letters = ["".join("".join(document.text.split()) for document in side) for side in (gold, system)]
    if letters[0] != letters[1] or not letters[0]:
        raise EdlError("The gold and system files hold different documents: neither their ids nor their texts match.")
    places = ((d.id, offset) for d in gold for offset, letter in enumerate(d.text) if not letter.isspace())
    moved: defaultdict[str, list[Mention]] = defaultdict(list)
    for document in system:
        place = {offset: next(places) for offset, letter in enumerate(document.text) if not letter.isspace()}
        for mention in document.mentions:
            if covered := [place[offset] for offset in range(*mention.span) if offset in place]:
                moved[covered[0][0]].append(replace(mention, start=covered[0][1], end=covered[-1][1] + 1))
    return [Document(name, "", mentions=tuple(mentions)) for name, mentions in moved.items()]
