"""A row of features for each candidate, and one for NIL. The weights set by hand are log odds against NIL."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein

from edl_core.kb import Entity, KnowledgeBase
from edl_core.linking.candidates import Option, is_foreign, type_gap
from edl_core.linking.context import Context
from edl_core.linking.name import Name
from edl_core.text import DEFAULT_TYPES, is_nil
from edl_core.transliteration.letters import plain
from edl_core.transliteration.sound import sound

ENOUGH = 12.0
"""Beyond this, more evidence tells candidates apart but says little against NIL: strangers share long names too."""

WEIGHTS = {
    "candidate": 1.0,
    "evidence": 0.5,
    "more evidence": 0.2,
    "behind the best": -0.2,
    "spelling cost": -0.15,
    "spare words": -1.0,
    "lacking words": -0.9,
    "exact": 0.5,
    "main name": 0.7,
    "foreign alias": 0.0,
    "alias in this language": 0.0,
    "by translation": 5.0,
    "by lexicon": 3.0,
    "name similarity": 1.0,
    "sound similarity": 1.0,
    "common subsequence": 0.0,
    "commonness": 4.0,
    "rarity": -0.7,
    "other place": -5.0,
    "other type": -8.0,
    "no type": -4.0,
    "share of cost": -0.5,
    "person by one word": 0.0,
    "person with spare words": -0.7,
    "short name by alias": 0.0,
    "confirmed": 20.0,
    "times confirmed": 0.0,
    "tf-idf": 10.0,
    "important words": 4.0,
    "embedding": 2.0,
    "named again": 1.0,
    "related": 2.0,
    "in the corpus": 0.5,
    "related in the corpus": 0.0,
    # The rest are the same in every row, so only the trained network can use them.
    **dict.fromkeys(["words", "acronym", "forum", "news", *DEFAULT_TYPES], 0.0),
}
DEFAULT_WEIGHTS = np.array(list(WEIGHTS.values()))
_TEAM, _CONTEXT, _COMMON = map(list(WEIGHTS).index, ("confirmed", "tf-idf", "words"))
"""Where each group of columns starts."""
_FAR = 15.0
"""A candidate that its name leaves this far behind is not worth reading about."""


def rows(
    name: Name,
    options: Sequence[Option],
    entities: Sequence[Entity],
    votes: Counter[str],
    context: Context,
    kb: KnowledgeBase,
    type_trust: float,
) -> np.ndarray:
    """NIL is last. `votes` counts the links that people gave this name. A doubted type counts for less."""
    found = np.zeros((len(options) + 1, len(WEIGHTS)), dtype=np.float32)
    best = max((option.fit.total for option in options), default=0.0)
    typed = 1 - kb.types.get("", 0) / kb.size
    english = plain(name.translation or name.roman)
    for row, option, entity in zip(found, options, entities, strict=False):
        fit, named, own, gap = option.fit, option.named, plain(entity.name), type_gap(name.type, entity.type)
        row[:_TEAM] = (
            1.0,
            min(fit.evidence - fit.cost, ENOUGH),
            max(fit.evidence - fit.cost - ENOUGH, 0.0),
            min(best - fit.total, 20.0),
            min(fit.cost, 30.0),
            fit.spare,
            fit.lacking,
            option.is_exact,
            named.is_main,
            is_foreign(named, name.lang),
            bool(name.lang) and name.lang in named.langs,
            option.source == "translation",
            option.source == "english",
            Levenshtein.normalized_similarity(english, own),
            Levenshtein.normalized_similarity(sound(english), sound(own)),
            LCSseq.normalized_similarity(english, own),
            option.commonness,
            (1 - entity.popularity) * math.log(kb.size + 1),  # by Zipf's law, its share of mentions falls with its rank
            (gap == 1) * type_trust * (0.3 if name.type == "LOC" else 1.0),  # many corpora call every place LOC
            (gap == 2) * type_trust,
            bool(name.type) and not entity.type and typed,
            min(fit.cost / max(fit.evidence, 1.0), 1.5),
            name.type == "PER" and len(name.parts) == 1 and " " in entity.name,
            fit.spare * (name.type == "PER"),
            not named.is_main and len(english) < 5,
        )
    nil_votes = sum(count for link, count in votes.items() if is_nil(link))
    counts = np.array([*(votes[entity.id] for entity in entities), nil_votes])
    found[:, _TEAM], found[:, _TEAM + 1] = counts / max(votes.total(), 1), np.log1p(counts)
    if context.words is not None:
        scores = found @ DEFAULT_WEIGHTS
        near = [i for i in range(len(options)) if scores[i] > scores.max() - _FAR]
        for i, likeness in zip(near, context.likeness([entities[i] for i in near], kb), strict=True):
            found[i, _CONTEXT:_COMMON] = (*likeness, *context.coherence(entities[i], name.text))
    genres = ("forum" in context.genre.casefold(), "news" in context.genre.casefold())
    found[:, _COMMON:] = (
        math.log1p(len(name.parts)),
        name.is_acronym,
        *genres,
        *(name.type == t for t in DEFAULT_TYPES),
    )
    return found
