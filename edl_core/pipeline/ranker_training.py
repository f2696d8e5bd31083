"""Trains the link ranker on the links that people have made."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from edl_core.kb import Entity, KnowledgeBase
from edl_core.kb.spelling import learn_spellings
from edl_core.linking import Linker, Ranker
from edl_core.linking.train import train_network
from edl_core.pipeline.link import RankedNames
from edl_core.progress import Progress, quiet
from edl_core.reading import Reader
from edl_core.text import NIL, Document, Mention, is_nil, phrase_key

MIN_CASES = 200
"""With fewer, the weights set by hand are the better ones."""
FOLDS = 5
"""The documents are dealt into this many parts. Each part's features know only the other parts' links."""
MAX_SPELLING_EXAMPLES = 2000
"""Spellings are learned from the latest names."""


class _LinkedName(NamedTuple):
    lang: str
    text: str
    kb_id: str


class _Case(NamedTuple):
    """One choice for the ranker to learn."""

    features: np.ndarray  # [candidates and then NIL, features]
    right_row: int


def _is_linked_name(mention: Mention) -> bool:
    return bool(mention.kb_id) and mention.mention_type == "NAM"


def _linked_names(documents: Iterable[Document]) -> Iterator[_LinkedName]:
    for document in documents:
        for mention in filter(_is_linked_name, document.mentions):
            yield _LinkedName(lang=document.lang, text=document.surface(mention), kb_id=str(mention.kb_id))


def links_in(documents: Iterable[Document]) -> dict[str, Counter[str]]:
    """By the name's key. A cluster means nothing outside its corpus, so each counts as NIL."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name in _linked_names(documents):
        link = NIL if is_nil(name.kb_id) else name.kb_id
        counts[phrase_key(name.text)][link] += 1
    return dict(counts)


def train_ranker(
    documents: Sequence[Document],
    readers: Mapping[str, Reader],
    kb: KnowledgeBase,
    added: Sequence[Entity] = (),
    types: Collection[str] = (),
    seed: int = 0,
    progress: Progress = quiet,
) -> Ranker:
    """The network is trained only if there are enough links. The spellings and the links are always kept."""
    documents = [document for document in documents if _link_ids(document)]
    names = list(_linked_names(documents))
    entities = Linker(kb, confirmed={}, added=added).get({name.kb_id for name in names})

    cases: list[_Case] = []
    if len(names) >= MIN_CASES:
        documents_with_entity: Counter[str] = Counter()
        for document in documents:
            documents_with_entity.update(kb_id for kb_id in _link_ids(document) if kb_id in entities)
        for done, (document, linker) in enumerate(_with_fold_linkers(documents, kb, added, types), start=1):
            progress("Finding candidates to learn from", done, len(documents))
            ranked = RankedNames(document, readers[document.lang], linker)
            in_other_documents = documents_with_entity - Counter(_link_ids(document))
            cases.extend(_cases_in(ranked, in_other_documents, entities))
    weights = train_network(cases, seed, progress) if len(cases) >= MIN_CASES else {}

    in_kb = [name for name in names if name.kb_id in entities]
    spelling_examples = dict.fromkeys((name.lang, name.text, entities[name.kb_id].name) for name in in_kb)
    spelling = learn_spellings(list(spelling_examples)[-MAX_SPELLING_EXAMPLES:])
    return Ranker(weights, spelling, links_in(documents))


def _link_ids(document: Document) -> set[str]:
    return {mention.kb_id for mention in document.mentions if mention.kb_id}


def _with_fold_linkers(
    documents: Sequence[Document], kb: KnowledgeBase, added: Sequence[Entity], types: Collection[str]
) -> Iterator[tuple[Document, Linker]]:
    """Each document with a linker that has not seen its links, or the network would learn to copy them."""
    for fold in range(FOLDS):
        others = [document for i, document in enumerate(documents) if i % FOLDS != fold]
        linker = Linker(kb, confirmed=links_in(others), added=added, types=types)
        for document in documents[fold::FOLDS]:
            yield document, linker


def _cases_in(ranked: RankedNames, corpus: Counter[str], entities: Mapping[str, Entity]) -> Iterator[_Case]:
    """One for each distinct name and link of a document, if it has candidates and the right answer is on offer."""
    context = ranked.context(corpus)
    named_mentions = zip(ranked.names, ranked.document.mentions, strict=True)
    links = dict.fromkeys((name, mention.kb_id) for name, mention in named_mentions if _is_linked_name(mention))
    for name, kb_id in links:
        if is_nil(kb_id):
            right_id = NIL
        elif kb_id and kb_id in entities:
            right_id = entities[kb_id].id  # an entity may be linked to by any of its ids
        else:
            continue
        candidates, features = ranked.linker.rows(name, context)
        ids = [entity.id for entity in candidates] + [NIL]
        if candidates and right_id in ids:
            yield _Case(features, right_row=ids.index(right_id))
