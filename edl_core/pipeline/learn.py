"""Training and tagging on a `Corpus`."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from edl_core.kb import KnowledgeBase
from edl_core.linking import Ranker
from edl_core.pipeline.corpus import Corpus
from edl_core.pipeline.suggest import suggest
from edl_core.reading import Reader
from edl_core.tagging.evidence import Passage, with_evidence
from edl_core.tagging.rules import Rules
from edl_core.tagging.settings import Settings
from edl_core.tagging.tagger import Tagger
from edl_core.tagging.team import TeamNames, names_in
from edl_core.tagging.train import train
from edl_core.text import Document, language_code, map_types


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


def tagged(corpus: Corpus, tagger: Tagger | None, types: Collection[str]) -> Iterator[Document]:
    """Each document with the engine's names in place of its own."""
    # The training documents lose their ids here, which new documents may well have too.
    names = TeamNames(verdict._replace(document="") for verdict in (tagger.names if tagger else ()))
    for done, document in enumerate(corpus.documents):
        corpus.progress("Tagging", done, len(corpus.documents))
        found = suggest(document, Rules(corpus.readers[document.lang], corpus.kb, names, types), tagger).names
        wanted = tuple(mention for mention in found if mention.type in types)
        yield replace(document, mentions=wanted, annotated=True, reviewed=None, skipped=(), rejected=())


def annotate(texts: Sequence[str], lang: str, model: str | Path, kb: str | Path | None = None) -> list[Document]:
    """Find and link the names in texts, with a model's folder and a KB's, or else the starter KB."""
    tagger = Tagger.load(Path(model))
    documents = (Document(str(i), text) for i, text in enumerate(texts, start=1))
    corpus = Corpus(documents, language_code(lang), kb=KnowledgeBase(Path(kb)) if kb else None)
    return list(corpus.linked(tagged(corpus, tagger, tagger.types), Ranker.load(Path(model)), correcting=tagger.types))
