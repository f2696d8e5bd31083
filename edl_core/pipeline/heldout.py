"""Held-out documents: choosing them, and scoring a tagger on them."""

import hashlib
from collections.abc import Collection, Sequence

import numpy as np

from edl_core import scoring
from edl_core.curation import fingerprints
from edl_core.pipeline.pipeline import Pipeline
from edl_core.tagging.evidence import with_evidence
from edl_core.text import Document, loose_key

ONE_IN = 5
RUN = 8
"""Words. Shorter runs are stock phrases, which unrelated documents share."""
MIN_NAMES = 100
ALL = "all"
TEMPERATURES = (0.8, 1.1, 1.5, 2.0, 2.7)


def is_held_out(document: Document, shares: int = 1) -> bool:
    """By the least hash of its runs of words: stable, and most likely the same for a near-duplicate."""
    keys = [loose_key(word) for sentence in document.sentences for word in document.words(sentence)]
    runs = (" ".join(keys[i : i + RUN]) for i in range(max(1, len(keys) - RUN + 1)))
    least = min(hashlib.blake2b(run.encode(), digest_size=8).digest() for run in runs)
    return int.from_bytes(least[4:]) % ONE_IN < shares


def split(documents: Sequence[Document], blind: Collection[str] = ()) -> tuple[list[Document], list[Document]]:
    """Those to train on and those to score on. With too few names to score, all are for training.

    A sentence that is on both sides is not trained on.
    Suggestions make annotators agree with the model, so `blind` documents are held out twice as often.
    """
    training, held_out = [], []
    for document in documents:
        if is_held_out(document, shares=2 if document.id in blind else 1):
            held_out.append(document)
        else:
            training.append(document)
    scored_sentences = fingerprints.of_reviewed(held_out)
    training = [fingerprints.without_sentences(document, scored_sentences) for document in training]
    if min(_count_names(training), _count_names(held_out)) < MIN_NAMES:
        return list(documents), []
    return training, held_out


def _count_names(documents: Sequence[Document]) -> int:
    return sum(len(document.mentions) for document in documents)


def _counts(gold: Sequence[Document], found: Sequence[Document], types: list[str] | None = None) -> scoring.Counts:
    return scoring.score(gold, found, types, [scoring.NERC])[scoring.NERC]


def scores(gold: Sequence[Document], found: Sequence[Document]) -> dict[str, dict[str, float]]:
    """For all names, and for each type."""
    types = sorted({mention.type for document in gold for mention in document.mentions})
    counts = {ALL: _counts(gold, found)} | {name: _counts(gold, found, [name]) for name in types}
    return {name: own.as_dict() | {"names": own.gold} for name, own in counts.items()}


def is_worse(gold: Sequence[Document], new: Sequence[Document], old: Sequence[Document]) -> bool:
    by_document = ([_counts([right], [given]) for right, given in zip(gold, side, strict=True)] for side in (new, old))
    return scoring.clearly_worse(*by_document)


def calibrate(pipeline: Pipeline, documents: Sequence[Document]) -> None:
    """Set the tagger's temperature so that confidences come closest to being right or wrong."""
    tagger = pipeline.tagger
    assert tagger
    passages = [with_evidence(document, pipeline.rules(document.lang)) for document in documents[:20]]

    def error(temperature: float) -> float:
        tagger.temperature = temperature
        squares = [
            (((name.span, name.type) in {(m.span, m.type) for m in document.mentions}) - (name.confidence or 0)) ** 2
            for (document, _), tagged in zip(passages, tagger.tag(passages), strict=True)
            for name in tagged.names
            if document.is_reviewed(*name.span)
        ]
        return float(np.mean(squares or [0.0]))

    tagger.temperature = min(TEMPERATURES, key=error)
