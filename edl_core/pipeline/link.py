"""Decides the links of a document's mentions: each name alone first, then again with what the others say."""

from collections import ChainMap, Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from edl_core.linking import Clusters, Linker, Name, Ranking, name_of
from edl_core.linking.antecedents import Antecedents, antecedents
from edl_core.linking.context import Context, english_of
from edl_core.linking.linker import SURE
from edl_core.progress import Progress, quiet
from edl_core.reading import Reader
from edl_core.text import NIL, Document, Mention, is_nil


class RankedNames:
    """A document's names, each ranked alone."""

    def __init__(self, document: Document, reader: Reader, linker: Linker) -> None:
        self.document, self.reader, self.linker = document, reader, linker
        given = [(document.surface(m), m.type, m.translation) for m in document.mentions]
        made = {own: name_of(own[0], own[1], reader, own[2]) for own in set(given)}
        self.names = [made[own] for own in given]
        self.antecedents = antecedents(document.mentions, self.names)
        named = (
            name
            for name, mention, fuller in zip(self.names, document.mentions, self.antecedents, strict=True)
            if mention.mention_type == "NAM" and not (name.type == "PER" and fuller.nearest(mention) is not None)
        )
        self.likely = [
            (name.text, entity, probability)
            for name in dict.fromkeys(named)
            for entity, probability in linker.rank(name).candidates[:2]
            if probability > 0.2
        ]
        self.sure = {entity.id for _, entity, probability in self.likely if probability >= SURE}

    def context(self, corpus: Mapping[str, float]) -> Context:
        return Context.of(
            english_of(self.document, self.reader), self.document.genre, self.likely, corpus, self.linker.kb
        )

    def without_self(self, corpus: Counter[str]) -> Mapping[str, float]:
        return ChainMap({id: corpus[id] - 1 for id in self.sure}, corpus)

    def decide(self, corpus: Mapping[str, float]) -> list[tuple[Name, Ranking]]:
        """For each mention, the name that speaks for it and that name's ranking."""
        mentions, context = self.document.mentions, self.context(corpus)
        asked = [(name, _type_trust(mention)) for name, mention in zip(self.names, mentions, strict=True)]
        rankings = {(name, trust): self.linker.rank(name, context, trust) for name, trust in set(asked)}
        decided = [(name, rankings[name, trust]) for name, trust in asked]
        self._follow_antecedents(decided)
        return decided

    def _follow_antecedents(self, decided: list[tuple[Name, Ranking]]) -> None:
        """Give each short form the decision of its nearest full form, preferring one that has the same link."""
        mentions = self.document.mentions
        by_link: dict[Antecedents, dict[str, Antecedents]] = {}
        # The longest first, so that a chain of ever shorter forms ends at one entity.
        for i in sorted(range(len(mentions)), key=lambda i: (mentions[i].mention_type, -len(self.names[i].text))):
            mention, fuller = mentions[i], self.antecedents[i]
            name, ranking = decided[i]
            is_nominal = mention.mention_type == "NOM"
            if not is_nominal and not self._may_be_short(name, ranking):
                continue
            if fuller not in by_link:
                by_link[fuller] = fuller.by_link(lambda position: decided[position][1].best)
            chosen = None
            if ranking.best != NIL and ranking.best in by_link[fuller]:
                chosen = by_link[fuller][ranking.best].nearest(mention)
            if chosen is None:
                chosen = fuller.nearest(mention)
            if chosen is not None:
                decided[i] = decided[chosen]
            elif is_nominal:
                decided[i] = name, Ranking([], 1.0)

    def _may_be_short(self, name: Name, ranking: Ranking) -> bool:
        if name.type == "PER":
            return True
        if self.linker.confirmed.get(name.keys[0] if name.keys else ""):
            return False
        return name.is_acronym or (name.type == "ORG" and ranking.best == NIL)


def _type_trust(mention: Mention) -> float:
    """A tagger's type may be wrong."""
    return 1.0 if mention.confidence is None else round(0.3 + 0.6 * mention.confidence, 1)


def link(
    document: Document, reader: Reader, linker: Linker, clusters: Clusters, corpus: Mapping[str, float]
) -> Document:
    """For a person to check: a doubtful link stays undecided, and a name in no known cluster gets bare NIL."""
    cluster_of = cache(clusters.find)
    linked = []
    for mention, (name, ranking) in zip(
        document.mentions, RankedNames(document, reader, linker).decide(corpus), strict=True
    ):
        best = (cluster_of(name) or NIL) if ranking.best == NIL else ranking.best
        linked.append(replace(mention, kb_id=best if ranking.probability >= SURE else None))
    return replace(document, mentions=tuple(linked))


def link_all(
    documents: Sequence[Document], readers: Mapping[str, Reader], linker: Linker, progress: Progress = quiet
) -> Iterator[Document]:
    """With every link decided, and the NILs clustered across the documents."""
    readings = []
    for done, document in enumerate(documents):
        progress("Finding candidates", done, len(documents))
        readings.append(RankedNames(document, readers[document.lang], linker))
    corpus = Counter(id for reading in readings for id in reading.sure)
    decided = []
    for done, reading in enumerate(readings):
        progress("Linking", done, len(documents))
        decided.append(
            [
                (name, ranking._replace(candidates=ranking.candidates[:1]))
                for name, ranking in reading.decide(reading.without_self(corpus))
            ]
        )
    # Full names come first, so that short forms have something to join.
    clusters, cluster_of = Clusters(), {}
    nils = dict.fromkeys(name for own in decided for name, ranking in own if is_nil(ranking.best))
    for name in sorted(nils, key=lambda name: -len(name.parts)):
        cluster_of[name] = clusters.join(name, clusters.find(name))
    numbers: dict[str, str] = {}
    for document, own in zip(documents, decided, strict=True):
        links = (
            numbers.setdefault(cluster_of[n], f"{NIL}{len(numbers) + 1}") if is_nil(r.best) else r.best for n, r in own
        )
        yield replace(
            document, mentions=tuple(replace(m, kb_id=k) for m, k in zip(document.mentions, links, strict=True))
        )


def joined(parts: Iterable[Sequence[Document]], reader_for: Callable[[str], Reader]) -> Iterator[Document]:
    """Parts of a corpus that were linked apart, with their NIL clusters merged by each one's longest name."""
    clusters = Clusters()
    for documents in parts:
        nils = [(d, m) for d in documents for m in d.mentions if is_nil(m.kb_id)]
        longest = {m.kb_id: (d, m) for d, m in sorted(nils, key=lambda own: own[1].end - own[1].start)}
        names = {link: name_of(d.surface(m), m.type, reader_for(d.lang)) for link, (d, m) in longest.items()}
        links = {link: clusters.join(name, clusters.find(name)) for link, name in names.items()}
        for d in documents:
            yield replace(d, mentions=tuple(replace(m, kb_id=links.get(m.kb_id, m.kb_id)) for m in d.mentions))
