"""The ranker's input: a row of features for each candidate, and one for NIL.

To add a feature, give `Features` a field for it. Set that field in `_candidate_features`; or in `_with_context` if it
needs the document, `_mention_features` if it is the same in every row, and `_nil_features` if NIL has it too. Give it a
weight in `DEFAULT_WEIGHTS` if the untrained ranker should use it. A ranker is stored with its features' names, so one
that was trained earlier still loads, and gives the new feature no weight.
Do not rename or remove a field: stored rankers that have it would no longer load.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein

from edl_core.kb import Entity, KnowledgeBase
from edl_core.linking.candidates import NameMatch, TypeGap, Via, is_foreign, type_gap
from edl_core.linking.context import Coherence, Context, TextSimilarity
from edl_core.linking.name import Name
from edl_core.text import is_nil
from edl_core.transliteration.letters import plain
from edl_core.transliteration.sound import sound


class Features(NamedTuple):
    """One row. A feature that is not set is 0, and one that is true or false is 1 or 0."""

    is_candidate: float = 0.0
    """False only for NIL."""

    # How the mention fits the best of the entity's names. The first six are in nats; see `Fit`.
    evidence: float = 0.0
    more_evidence: float = 0.0
    """What there is beyond `_ENOUGH_EVIDENCE`."""
    gap_to_best_fit: float = 0.0
    spelling_cost: float = 0.0
    spare_words: float = 0.0
    lacking_words: float = 0.0
    is_exact: float = 0.0
    is_main_name: float = 0.0
    is_foreign_alias: float = 0.0
    is_alias_in_language: float = 0.0
    by_translation: float = 0.0
    by_lexicon: float = 0.0

    # The mention's translation or romanization, against the entity's main name.
    name_similarity: float = 0.0
    sound_similarity: float = 0.0
    common_subsequence: float = 0.0

    # The entity.
    commonness: float = 0.0
    """Of the links with this text, the share that lead to it."""
    rarity: float = 0.0
    """The log of its rank by popularity. By Zipf's law, its share of all mentions falls with its rank."""
    other_place: float = 0.0
    other_type: float = 0.0
    no_type: float = 0.0
    """If it has no type, the share of the KB's entities that have one."""

    # Combinations of the above.
    cost_share: float = 0.0
    person_by_one_word: float = 0.0
    person_spare_words: float = 0.0
    short_name_by_alias: float = 0.0

    # The links that people gave this name before. NIL has these too.
    confirmed_share: float = 0.0
    log_times_confirmed: float = 0.0

    # The document and the corpus; see `TextSimilarity` and `Coherence`.
    tf_idf: float = 0.0
    important_words: float = 0.0
    embedding: float = 0.0
    named_again: float = 0.0
    related: float = 0.0
    in_corpus: float = 0.0
    related_in_corpus: float = 0.0

    # The mention. These are the same in every row, so only the trained network can use them.
    log_word_count: float = 0.0
    is_acronym: float = 0.0
    is_forum: float = 0.0
    is_news: float = 0.0
    is_per: float = 0.0
    is_org: float = 0.0
    is_gpe: float = 0.0
    is_loc: float = 0.0
    is_fac: float = 0.0


FEATURE_NAMES = Features._fields

DEFAULT_WEIGHTS = Features(
    is_candidate=1.0,
    evidence=0.5,
    more_evidence=0.2,
    gap_to_best_fit=-0.2,
    spelling_cost=-0.15,
    spare_words=-1.0,
    lacking_words=-0.9,
    is_exact=0.5,
    is_main_name=0.7,
    by_translation=5.0,
    by_lexicon=3.0,
    name_similarity=1.0,
    sound_similarity=1.0,
    commonness=4.0,
    rarity=-0.7,
    other_place=-5.0,
    other_type=-8.0,
    no_type=-4.0,
    cost_share=-0.5,
    person_spare_words=-0.7,
    confirmed_share=20.0,
    tf_idf=10.0,
    important_words=4.0,
    embedding=2.0,
    named_again=1.0,
    related=2.0,
    in_corpus=0.5,
)
"""Log odds against NIL, set by hand while looking at the dev files that docs/benchmarks.md names. The rest are 0."""
DEFAULT_WEIGHT_VECTOR = np.array(DEFAULT_WEIGHTS)

_ENOUGH_EVIDENCE = 12.0
"""Beyond this, more evidence tells candidates apart but says little against NIL: strangers share long names too."""
_MAX_GAP_TO_BEST_FIT = 20.0
_MAX_SPELLING_COST = 30.0
_MAX_COST_SHARE = 1.5
_LONGEST_SHORT_NAME = 4
_TRUST_IN_LOC = 0.3
"""Many corpora call every place LOC, so that type says little against another kind of place."""
_CONTEXT_MARGIN = 15.0
"""A candidate that scores this much less than the best row without its context is not worth reading about."""


class _Query(NamedTuple):
    """What is the same for all of a name's candidates."""

    name: Name
    english: str
    """Its translation or else its romanization, in plain letters."""
    best_fit: float
    votes: Counter[str]
    type_trust: float
    kb: KnowledgeBase


def feature_rows(
    name: Name,
    matches: Sequence[NameMatch],
    entities: Sequence[Entity],
    votes: Counter[str],
    context: Context,
    kb: KnowledgeBase,
    type_trust: float,
) -> np.ndarray:
    """[entities + 1, features], with NIL last.

    `matches` has one item for each entity. `votes` counts the links that people gave this name. `type_trust` is from
    0 to 1, and says how much a type that differs from the mention's counts against an entity.
    """
    query = _Query(
        name=name,
        english=plain(name.translation or name.roman),
        best_fit=max((match.fit.total for match in matches), default=0.0),
        votes=votes,
        type_trust=type_trust,
        kb=kb,
    )
    candidates = [_candidate_features(query, match, entity) for match, entity in zip(matches, entities, strict=True)]
    rows = _as_array([*candidates, _nil_features(votes)])

    if context.profile is not None:
        scores = rows @ DEFAULT_WEIGHT_VECTOR
        lowest_score = scores.max() - _CONTEXT_MARGIN
        contenders = [i for i in range(len(entities)) if scores[i] > lowest_score]
        similarities = context.text_similarities([entities[i] for i in contenders], kb)
        for i, similarity in zip(contenders, similarities, strict=True):
            rows[i] = _with_context(candidates[i], similarity, context.coherence(entities[i], name.text))
    return rows + _as_array([_mention_features(name, context)])


def _as_array(rows: Sequence[Features]) -> np.ndarray:
    """[rows, features]. This is quicker than `np.array`, which inspects each value."""
    values = np.fromiter(chain.from_iterable(rows), dtype=np.float32)
    return values.reshape(len(rows), len(FEATURE_NAMES))


def _candidate_features(query: _Query, match: NameMatch, entity: Entity) -> Features:
    name = query.name
    fit = match.fit
    entity_name = match.entity_name
    net_evidence = fit.evidence - fit.cost
    main_name = plain(entity.name)
    is_person = name.type == "PER"
    gap = type_gap(name.type, entity.type)
    place_trust = query.type_trust * _TRUST_IN_LOC if name.type == "LOC" else query.type_trust
    typed_share = 1 - query.kb.types.get("", 0) / query.kb.size
    vote_count = query.votes[entity.id]
    return Features(
        is_candidate=True,
        evidence=min(net_evidence, _ENOUGH_EVIDENCE),
        more_evidence=max(net_evidence - _ENOUGH_EVIDENCE, 0.0),
        gap_to_best_fit=min(query.best_fit - fit.total, _MAX_GAP_TO_BEST_FIT),
        spelling_cost=min(fit.cost, _MAX_SPELLING_COST),
        spare_words=fit.spare,
        lacking_words=fit.lacking,
        is_exact=match.is_exact,
        is_main_name=entity_name.is_main,
        is_foreign_alias=is_foreign(entity_name, name.lang),
        is_alias_in_language=bool(name.lang) and name.lang in entity_name.langs,
        by_translation=match.via is Via.TRANSLATION,
        by_lexicon=match.via is Via.LEXICON,
        name_similarity=Levenshtein.normalized_similarity(query.english, main_name),
        sound_similarity=Levenshtein.normalized_similarity(sound(query.english), sound(main_name)),
        common_subsequence=LCSseq.normalized_similarity(query.english, main_name),
        commonness=match.commonness,
        rarity=(1 - entity.popularity) * math.log(query.kb.size + 1),
        other_place=place_trust if gap is TypeGap.OTHER_PLACE else 0.0,
        other_type=query.type_trust if gap is TypeGap.OTHER_TYPE else 0.0,
        no_type=typed_share if name.type and not entity.type else 0.0,
        cost_share=min(fit.cost / max(fit.evidence, 1.0), _MAX_COST_SHARE),
        person_by_one_word=is_person and len(name.parts) == 1 and " " in entity.name,
        person_spare_words=fit.spare if is_person else 0.0,
        short_name_by_alias=not entity_name.is_main and len(query.english) <= _LONGEST_SHORT_NAME,
        confirmed_share=_share_of(query.votes, vote_count),
        log_times_confirmed=math.log1p(vote_count),
    )


def _nil_features(votes: Counter[str]) -> Features:
    vote_count = sum(count for link, count in votes.items() if is_nil(link))
    return Features(confirmed_share=_share_of(votes, vote_count), log_times_confirmed=math.log1p(vote_count))


def _share_of(votes: Counter[str], count: int) -> float:
    return count / votes.total() if count else 0.0


def _with_context(features: Features, similarity: TextSimilarity, coherence: Coherence) -> Features:
    return features._replace(
        tf_idf=similarity.tf_idf,
        important_words=similarity.important_words,
        embedding=similarity.embedding,
        named_again=coherence.named_again,
        related=coherence.related,
        in_corpus=coherence.in_corpus,
        related_in_corpus=coherence.related_in_corpus,
    )


def _mention_features(name: Name, context: Context) -> Features:
    """These are added to every row."""
    genre = context.genre.casefold()
    return Features(
        log_word_count=math.log1p(len(name.parts)),
        is_acronym=name.is_acronym,
        is_forum="forum" in genre,
        is_news="news" in genre,
        is_per=name.type == "PER",
        is_org=name.type == "ORG",
        is_gpe=name.type == "GPE",
        is_loc=name.type == "LOC",
        is_fac=name.type == "FAC",
    )
