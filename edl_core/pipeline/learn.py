"""Training a tagger on a `Corpus`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from edl_core.kb import KnowledgeBase
from edl_core.pipeline.corpus import Corpus
from edl_core.reading import Reader
from edl_core.tagging.evidence import Passage, with_evidence
from edl_core.tagging.rules import Rules
from edl_core.tagging.settings import Settings
from edl_core.tagging.tagger import Tagger
from edl_core.tagging.team import TeamNames, names_in
from edl_core.tagging.train import train
from edl_core.text import Document, map_types


def passages(corpus: Corpus, documents: Sequence[Document], names: TeamNames, types: Collection[str]) -> list[Passage]:
    return [with_evidence(d, Rules(corpus.readers[d.lang], corpus.kb, names, types)) for d in documents]


def borrowed_passages(
    documents: Sequence[Document], readers: Mapping[str, Reader], kb: KnowledgeBase, types: Collection[str]
) -> list[Passage]:
    """Another corpus's annotated documents, with the types mapped and its own names for evidence."""
    mapped = [map_types(document, types) for document in documents if document.annotated]
    names = names_in(mapped)
    return [with_evidence(document, Rules(readers[document.lang], kb, names, types)) for document in mapped]


def train_on(
    corpus: Corpus,
    settings: Settings,
    types: Collection[str],
    borrowed: Sequence[Corpus] = (),
    vectors: dict[str, np.ndarray] | None = None,
    distil: bool = False,
) -> Tagger:
    """Train on a corpus's annotated documents. To `distil` is to learn from a quick model's tags on the others too."""
    documents = [
        replace(document, mentions=tuple(m for m in document.mentions if m.type in types))
        for document in corpus.documents
        if document.annotated
    ]
    lent = [p for other in borrowed for p in borrowed_passages(other.documents, other.readers, other.kb, types)]
    names = names_in(documents)
    bare = [document for document in corpus.documents if distil and not document.annotated]
    own, unlabelled = (passages(corpus, part, names, types) for part in (documents, bare))
    return train(own, settings, types, lent, unlabelled, vectors, corpus.progress)
