"""What a document and its corpus say about a candidate: by their English words, and by their other entities."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from edl_core.kb import Entity, KnowledgeBase
from edl_core.kb.terms import UNSEEN_RARITY, VECTOR_SIZE, Term, terms_in
from edl_core.reading import Reader
from edl_core.text import Document, is_word

_IMPORTANT = 30
"""How many of a document's words, the rarest, count for the hit rate."""


class Words(NamedTuple):
    weights: dict[str, float]
    """TF-IDF, of length 1."""
    important: dict[str, float]
    """Each one's share of the rarest words' IDF."""
    vector: np.ndarray


def words_of(counts: Mapping[str, int], terms: Mapping[str, Term]) -> Words:
    rarity = {word: terms[word].rarity if word in terms else UNSEEN_RARITY for word in counts}
    weights = {word: rarity[word] * (1 + math.log(count)) for word, count in counts.items()}
    length = math.hypot(*weights.values()) or 1.0
    known = [word for word in weights if word in terms]
    rarest = sorted(known, key=weights.__getitem__, reverse=True)[:_IMPORTANT]
    total = sum(map(rarity.__getitem__, rarest)) or 1.0
    vector = sum((weights[word] * terms[word].vector for word in known), np.zeros(VECTOR_SIZE))
    return Words(
        {word: weight / length for word, weight in weights.items()},
        {word: rarity[word] / total for word in rarest},
        vector / (np.linalg.norm(vector) or 1.0),
    )


def english_of(document: Document, reader: Reader) -> str:
    """Its translation and its glosses, with its own words where they may be English or names."""
    found = [document.translation]
    for word in (word for words in reader.sentences(document) for word in words if is_word(word.text)):
        found += [gloss.text for gloss in word.glosses[:1] if gloss.kind != "related"]
        found += [word.text] if document.lang == "eng" or word.text[0].isupper() else []
    return " ".join(found)


@dataclass
class Context:
    words: Words | None = None
    genre: str = ""
    entities: dict[str, Entity] = field(default_factory=dict)
    """Those that the document's names probably stand for."""
    support: dict[str, dict[str, float]] = field(default_factory=dict)
    """For each of them, the probability by each name's text."""
    corpus: Mapping[str, float] = field(default_factory=dict)
    """How many of the corpus's other documents have each entity."""
    linking_to: dict[str, list[str]] = field(default_factory=dict)
    """For any entity, those of the document's that have a link to it."""

    @classmethod
    def of(
        cls,
        english: str,
        genre: str,
        likely: Iterable[tuple[str, Entity, float]],
        corpus: Mapping[str, float],
        kb: KnowledgeBase,
    ) -> "Context":
        """`likely` has each name's text, an entity that it may stand for, and the probability."""
        context = cls(None, genre, corpus=corpus)
        for text, entity, probability in likely:
            context.entities[entity.id] = entity
            context.support.setdefault(entity.id, {})[text] = probability
        for entity in context.entities.values():
            for target in entity.links:
                context.linking_to.setdefault(target, []).append(entity.id)
        sure = (context.entities[id].name for id, by_text in context.support.items() if max(by_text.values()) > 0.7)
        counts = Counter(terms_in(" ".join([english, *sure])))
        context.words = words_of(counts, kb.terms(counts))
        return context

    def likeness(self, entities: Sequence[Entity], kb: KnowledgeBase) -> list[tuple[float, float, float]]:
        """For each entity's text: the TF-IDF cosine, the important-word hit rate, and the embeddings' cosine."""
        if (ours := self.words) is None:
            return [(0.0, 0.0, 0.0)] * len(entities)
        # Its own name is in the document whether or not it is the right one.
        texts = [Counter(terms_in(f"{e.description} {e.text}")) - Counter(terms_in(e.name) * 9) for e in entities]
        terms = kb.terms({word for text in texts for word in text})
        return [
            (
                sum(weight * ours.weights.get(word, 0.0) for word, weight in theirs.weights.items()),
                sum(ours.important.get(word, 0.0) for word in theirs.weights),
                float(ours.vector @ theirs.vector),
            )
            for theirs in (words_of(text, terms) for text in texts)
        ]

    def coherence(self, entity: Entity, text: str) -> tuple[float, float, float, float]:
        """That the document's other names are this entity, and are related to it. Then the same for the corpus."""
        links = set(entity.links)
        neighbours = links.union(self.linking_to.get(entity.id, ()))
        related = math.fsum(self._support_for(id, without=text) for id in neighbours)
        around = sum(id in self.corpus for id in links) / (len(links) + 3)
        named_again = self._support_for(entity.id, without=text)
        return named_again, math.log1p(related), math.log1p(self.corpus.get(entity.id, 0.0)), around

    def _support_for(self, id: str, without: str) -> float:
        """The probability that a name with another text than this stands for the entity."""
        by_text = self.support.get(id, {})
        return max((probability for text, probability in by_text.items() if text != without), default=0.0)
