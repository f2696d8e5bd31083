"""Learns a language's affixes, and their meanings, from a vocabulary and a lexicon."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from edl_core.reading.affixes import MIN_STEM_BITS, Affixes, affix_lengths
from edl_core.reading.endings import learn_endings
from edl_core.reading.english import FUNCTION_WORDS, english_words
from edl_core.reading.lexicon import Lexicon
from edl_core.reading.words import PLURAL

MAX_AFFIXES = 250
"""How many prefixes are kept, and how many suffixes."""
MAX_LEXICON_WORDS = 30_000
"""How many of the lexicon's words are used, the shortest first. More only make learning slow."""
MIN_LETTER_BITS = 0.01
"""So that a word has a length even where the vocabulary has only one letter."""
MIN_EVIDENCE_STEM_BITS = MIN_STEM_BITS + 4
"""Short stems pair up by chance, so only longer ones are evidence for an affix."""

MIN_PAIRS = 2
"""An affix must turn at least this many known words into others."""
WORDS_PER_REQUIRED_PAIR = 2500
"""In a large vocabulary, it must do so once for every so many words."""
MIN_PAIRED_SHARE = 0.1
"""Of the words that have the affix, this share must also be known without it."""

MIN_MEANING_VOTES = 2
MIN_MEANING_SHARE = 0.15
"""An affix has a meaning if this share of its glossed pairs gain that English word."""
_ARTICLES = frozenset({"a", "an"})


class _Pair(NamedTuple):
    """Two known words that differ by one affix."""

    stem: str
    word: str


def learn_affixes(corpus_keys: Collection[str], lexicon: Lexicon) -> Affixes:
    """An affix is a string that often turns one known word into another."""
    shortest_first = sorted(lexicon.words, key=lambda word: (len(word), word))
    vocabulary = {*corpus_keys, *shortest_first[:MAX_LEXICON_WORDS]}
    letter_bits = _letter_bits(vocabulary)
    bits = Affixes(letter_bits=letter_bits).bits
    return Affixes(
        prefixes=_learn_side("prefix", vocabulary, lexicon, bits),
        suffixes=_learn_side("suffix", vocabulary, lexicon, bits),
        letter_bits=letter_bits,
        endings=learn_endings(vocabulary, bits),
    )


def _letter_bits(vocabulary: set[str]) -> dict[str, float]:
    counts = Counter("".join(vocabulary))
    total = counts.total()
    letter_bits = {}
    for character, count in counts.items():
        surprisal = round(math.log2(total / count), 2)
        letter_bits[character] = max(surprisal, MIN_LETTER_BITS)
    return letter_bits


def _learn_side(
    side: Literal["prefix", "suffix"], vocabulary: set[str], lexicon: Lexicon, bits: Callable[[str], float]
) -> dict[str, str]:
    """The prefixes or the suffixes, each with its meaning."""
    words_with_affix: Counter[str] = Counter()
    pairs: defaultdict[str, list[_Pair]] = defaultdict(list)
    for word in sorted(vocabulary):
        for length in affix_lengths(word):
            if side == "suffix":
                affix = word[-length:]
                stem = word[:-length]
            else:
                affix = word[:length]
                stem = word[length:]
            if bits(stem) < MIN_EVIDENCE_STEM_BITS:
                continue
            words_with_affix[affix] += 1
            if stem in vocabulary:
                pairs[affix].append(_Pair(stem, word))

    required_pairs = max(MIN_PAIRS, len(vocabulary) // WORDS_PER_REQUIRED_PAIR)
    affixes = []
    for affix, its_pairs in pairs.items():
        if len(its_pairs) >= max(required_pairs, MIN_PAIRED_SHARE * words_with_affix[affix]):
            affixes.append(affix)
    affixes.sort(key=lambda affix: (-len(pairs[affix]), affix))
    return {affix: _meaning(affix, pairs[affix], lexicon) for affix in affixes[:MAX_AFFIXES]}


def _meaning(affix: str, pairs: list[_Pair], lexicon: Lexicon) -> str:
    """What the glosses of words gain with the affix, as "in america" has gained "in". Failing that, its entry."""
    votes: Counter[str] = Counter()
    glossed_pairs = 0
    for pair in pairs:
        without_affix = _words_in_glosses(pair.stem, lexicon)
        with_affix = _words_in_glosses(pair.word, lexicon)
        if not without_affix or not with_affix:
            continue
        glossed_pairs += 1
        gained = with_affix - without_affix
        votes.update(sorted((gained & FUNCTION_WORDS) - _ARTICLES))
        has_become_plural = any(f"{noun}s" in gained or f"{noun[:-1]}ies" in gained for noun in without_affix)
        votes[PLURAL] += int(has_become_plural)

    if votes:
        meaning, vote_count = votes.most_common(1)[0]
        if vote_count >= max(MIN_MEANING_VOTES, MIN_MEANING_SHARE * glossed_pairs):
            return meaning
    glosses = lexicon.glosses(affix)
    if glosses and glosses[0].casefold() in FUNCTION_WORDS:
        return glosses[0]
    return ""


def _words_in_glosses(key: str, lexicon: Lexicon) -> set[str]:
    return set(english_words(" ".join(lexicon.glosses(key))))
