"""Trains the link ranker on the links that people have made."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from edl_core.kb import Entity, KnowledgeBase
from edl_core.kb.spelling import learn_spellings
from edl_core.linking import Linker, Ranker
from edl_core.linking.train import fit
from edl_core.pipeline.link import RankedNames
from edl_core.progress import Progress, quiet
from edl_core.reading import Reader
from edl_core.text import NIL, Document, is_nil, phrase_key

MIN_CASES = 200
"""With fewer, the weights set by hand are the better ones."""
FOLDS = 5
MAX_EXAMPLES = 2000


def links_in(documents: Iterable[Document]) -> dict[str, Counter[str]]:
    """By the name's key. A cluster means nothing outside its corpus, so each counts as NIL."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        for mention in (m for m in document.mentions if m.kb_id and m.mention_type == "NAM"):
            counts[phrase_key(document.surface(mention))][NIL if is_nil(mention.kb_id) else str(mention.kb_id)] += 1
    return dict(counts)


def train_ranker(
    documents: Sequence[Document],
    readers: Mapping[str, Reader],
    kb: KnowledgeBase,
    added: Sequence[Entity] = (),
    seed: int = 0,
    progress: Progress = quiet,
) -> Ranker:
    """A document's features never see its own links, or the network would learn to copy them."""
    documents = [document for document in documents if any(mention.kb_id for mention in document.mentions)]
    linked = [
        (d.lang, d.surface(m), m.kb_id) for d in documents for m in d.mentions if m.kb_id and m.mention_type == "NAM"
    ]
    entities = Linker(kb, {}, added).get({link for _, _, link in linked})
    examples = dict.fromkeys((lang, text, entities[link].name) for lang, text, link in linked if link in entities)
    corpus = Counter(link for d in documents for link in {m.kb_id or "" for m in d.mentions} if link in entities)
    cases, done = [], 0
    for fold in range(FOLDS if len(linked) >= MIN_CASES else 0):
        linker = Linker(kb, links_in(d for i, d in enumerate(documents) if i % FOLDS != fold), added)
        for document in documents[fold::FOLDS]:
            progress("Finding candidates to learn from", done := done + 1, len(documents))
            reading = RankedNames(document, readers[document.lang], linker)
            context = reading.context(corpus - Counter({mention.kb_id or "" for mention in document.mentions}))
            pairs = zip(reading.names, document.mentions, strict=True)
            for name, link in dict.fromkeys(
                (name, m.kb_id) for name, m in pairs if m.kb_id and m.mention_type == "NAM"
            ):
                candidates, rows = linker.rows(name, context)
                ids = [*(entity.id for entity in candidates), NIL]
                right = NIL if is_nil(link) else entities[link].id if link in entities else ""
                if right in ids and candidates:
                    cases.append((rows, ids.index(right)))
    weights = fit(cases, seed, progress) if len(cases) >= MIN_CASES else {}
    return Ranker(weights, learn_spellings(list(examples)[-MAX_EXAMPLES:]), links_in(documents))
