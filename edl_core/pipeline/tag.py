"""Tagging a `Corpus`, or some texts."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from edl_core.kb import KnowledgeBase
from edl_core.linking import Ranker
from edl_core.pipeline.corpus import Corpus
from edl_core.pipeline.suggest import suggest
from edl_core.tagging.rules import Rules
from edl_core.tagging.tagger import Tagger
from edl_core.tagging.team import TeamNames
from edl_core.text import Document, language_code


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
