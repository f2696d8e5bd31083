"""Train, dev and test. A document is given its part when it is first exported in a split, and keeps it."""

from collections import defaultdict, deque
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce

from annotator.models import Document
from annotator.services.batching import chunks, in_batches
from annotator.services.jobs import runs
from edl_core.curation import duplicates

DIGEST_BOUNDS = {"train": "cccd", "dev": "e666", "test": "g"}
"""A document goes to the first part whose bound its hexadecimal digest is below. That gives 80%, 10% and 10%."""


class _Text(NamedTuple):
    pk: int
    part: str
    """Empty if it has none yet."""
    digest: str
    original_digest: str
    """That of the document which the topics job found it to be a copy of, or else the same as `digest`."""
    signature: np.ndarray


def assign_parts(run: runs.Run, documents: QuerySet[Document]) -> None:
    """Give a part to each of these that has none: that of a document like it, or else one by its digest."""
    if not documents.filter(split_part="").exists():
        return
    has_part = ~Q(split_part="")
    texts = _read(run, run.project.documents.filter(Q(pk__in=documents.values("pk")) | has_part))
    new_by_part = defaultdict(list)
    for text, part in zip(texts, _parts_of(texts), strict=True):
        if not text.part:
            new_by_part[part].append(text.pk)
    for part, ids in new_by_part.items():
        for chunk in chunks(ids):
            with run.publishing():
                Document.objects.filter(pk__in=chunk, split_part="").update(split_part=part)


def _read(run: runs.Run, documents: QuerySet[Document]) -> list[_Text]:
    with_originals = documents.annotate(original_digest=Coalesce(F("duplicate_of__digest"), F("digest")))
    texts: list[_Text] = []
    for row in in_batches(with_originals):
        run.progress("Finding near-duplicates", len(texts), 0)
        document = row.as_text()
        words = list(chain.from_iterable(map(document.words, document.sentences)))
        text = _Text(
            pk=row.pk,
            part=row.split_part,
            digest=row.digest,
            original_digest=vars(row)["original_digest"],
            signature=duplicates.signature(words),
        )
        texts.append(text)
    return texts


def _parts_of(texts: list[_Text]) -> list[str]:
    """A part never changes, so a text that is like two in different parts goes with the nearer, then the earlier."""
    part_of_digest = {text.digest: text.part for text in reversed(texts) if text.part}
    parts = [text.part or part_of_digest.get(text.digest, "") for text in texts]
    neighbours = _neighbours(texts)

    def spread_from(positions: Iterable[int]) -> None:
        """Give these texts' parts to their neighbours, and to those neighbours' neighbours, the nearest first."""
        waiting = deque(positions)
        while waiting:
            position = waiting.popleft()
            for neighbour in neighbours.get(position, ()):
                if not parts[neighbour]:
                    parts[neighbour] = part_of_digest.setdefault(texts[neighbour].digest, parts[position])
                    waiting.append(neighbour)

    spread_from(position for position, part in enumerate(parts) if part)
    for position, text in enumerate(texts):
        if not parts[position]:
            parts[position] = _part_by_digest(text.original_digest)
            spread_from([position])
    return parts


def _part_by_digest(digest: str) -> str:
    return next(part for part, bound in DIGEST_BOUNDS.items() if digest < bound)


def _neighbours(texts: list[_Text]) -> dict[int, list[int]]:
    """For each position, those of its copies and near-duplicates."""
    pairs = list(duplicates.alike_pairs([text.signature for text in texts]))
    first_with_digest: dict[str, int] = {}
    for position, text in enumerate(texts):
        for digest in (text.digest, text.original_digest):
            first = first_with_digest.setdefault(digest, position)
            if first != position:
                pairs.append((first, position))
    neighbours = defaultdict(list)
    for earlier, later in pairs:
        neighbours[earlier].append(later)
        neighbours[later].append(earlier)
    return neighbours
