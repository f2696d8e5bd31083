"""How a language's names are spelt in English, learned from a KB's own foreign aliases."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np

from edl_core.files import home, whole_file
from edl_core.kb.index import KnowledgeBase
from edl_core.romanize import romanizer
from edl_core.text import loose_key, phrase_key, words_in
from edl_core.transliteration import alignment
from edl_core.transliteration.letters import BASE, Strings, chunk_number, plain, prior, units_of
from edl_core.transliteration.sound import script_of

RECIPE = 2
"""Part of the cache key: raise it when learning would come out differently."""
OWN_PAIRS, ALL_PAIRS = 5000, 4000
"""Other languages in the same script fill up the second number, and count for less."""
_OTHERS_WEIGHT = 0.3
_CAUTION = 4.0
_GENERIC = 0.25
"""A word is generic if English leaves it out this often."""

Units = Sequence[tuple[str, str]]
Counts = dict[str, dict[str, float]]
Example = tuple[str, str, str]
"""A language, a name in it, and the name in English."""
LearnedSpellings = dict[str, tuple[Counts, Counts]]
"""By language and script, such as "rus CYRILLIC"."""


class Speller:
    def __init__(self, counts: Counts, words: Counts) -> None:
        """`counts` has the chunks seen in each context. `words` is what `alignment.left_over` gives."""
        self.counts, self.words = counts, words
        self._by_stem: dict[str, dict[str, float]] = {}
        for key in sorted(words, key=lambda key: -max(words[key].values(), default=0)):
            for stem in _stems(key):
                self._by_stem.setdefault(stem, words[key])
        self._seen = lru_cache(maxsize=None)(self._seen_in)

    def meanings(self, key: str) -> dict[str, float]:
        return self.words.get(key) or next((self._by_stem[s] for s in _stems(key) if s in self._by_stem), {})

    def _seen_in(self, context: str) -> tuple[float, float, np.ndarray, np.ndarray]:
        own = self.counts[context]
        total, unsure = sum(own.values()), _CAUTION * len(own)
        numbers, counts = np.array([chunk_number(chunk) for chunk in own]), np.array(list(own.values()))
        return total, unsure / (total + unsure), numbers, counts / (total + unsure)

    def chances(self, units: Units) -> Iterator[np.ndarray]:
        """For each unit, the chance of each chunk. A rarer context says more, so it has the later word."""
        for i, contexts in enumerate(_contexts(units)):
            seen = sorted((self._seen(own) for own in contexts if own in self.counts), key=lambda own: own[0])
            shares = np.cumprod([1.0, *(rest for _, rest, _, _ in seen)])
            chances = prior(units[i][0], i > 0 and units[i - 1][0] == units[i][0]) * np.float32(shares[-1])
            for share, (_, _, numbers, own) in zip(shares, seen, strict=False):
                chances[numbers] += share * own
            yield chances

    def taught(self, counts: Counts, words: Counts) -> "Speller":
        """With one of the `lessons` too."""
        added: dict[str, Any] = {
            context: dict(Counter(own) + Counter(self.counts.get(context, {}))) for context, own in counts.items()
        }
        return Speller(self.counts | added, words | self.words)


def learn_spellings(examples: Iterable[Example]) -> LearnedSpellings:
    """What more examples teach, such as the team's links."""
    groups: defaultdict[str, list[Example]] = defaultdict(list)
    for example in examples:
        groups[f"{example[0]} {script_of(example[1])}"].append(example)
    return {group: _learn(own, None) for group, own in groups.items() if not group.startswith("eng")}


def _stems(key: str) -> list[str]:
    return [key[:size] for size in range(len(key), max(4, len(key) - 3) - 1, -1)]


def _contexts(units: Units) -> Iterator[list[str]]:
    line = f"^^{''.join(unit for unit, _ in units)}$$"
    for i, (unit, letter) in enumerate(units):
        before, after = line[i : i + 2], line[i + 3 : i + 5]
        marked = unit.upper()
        around = [marked + after[0], before[1] + marked, before[1] + marked + after[0], before + marked + after]
        yield [marked, *around, before[1] + marked + after, f" {letter}", f" {letter}{after[0]}"]


def _learn(examples: Sequence[Example], lang: str | None) -> tuple[Counts, Counts]:
    forms = [words_in(name)[:8] for _, name, _ in examples]
    sounds = {
        own: romanizer.sounds((w for e, words in zip(examples, forms, strict=True) if e[0] == own for w in words), own)
        for own in {example[0] for example in examples}
    }
    units = [[units_of(w, sounds[e[0]][w]) for w in words] for e, words in zip(examples, forms, strict=True)]
    pairs = [
        alignment.Pair(
            [loose_key(word) for word in words],
            ["".join(unit for unit, _ in word) for word in own],
            [word for word in map(plain, phrase_key(example[2]).split()) if word],
        )
        for example, words, own in zip(examples, forms, units, strict=True)
    ]
    aligned = alignment.align_all(pairs) if pairs else []
    counts: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for example, own, found in zip(examples, units, aligned, strict=True):
        for position, spelt in found.chunks.items():
            for contexts, chunk in zip(_contexts(own[position]), spelt, strict=True):
                for context in contexts:
                    counts[context][chunk] += 1.0 if lang in (None, example[0]) else _OTHERS_WEIGHT
    return {context: dict(own) for context, own in counts.items()}, alignment.left_over(pairs, aligned)


@lru_cache(maxsize=16)
def speller_for(kb: KnowledgeBase, lang: str, script: str) -> Speller:
    """Learned on first use, in a few seconds, and kept in the data folder."""
    examples = kb.pairs(script, lang, OWN_PAIRS, own=True) if lang and lang != "eng" else []
    path = home() / "kb" / "spelling" / f"{kb.version}-{script}-{lang if examples else 'any'}-{RECIPE}.json"
    # Other languages in Latin letters share the letters, but not their sounds.
    if script != "LATIN":
        examples += kb.pairs(script, lang or "-", max(0, ALL_PAIRS - len(examples)), own=False)
    if not examples:
        return Speller({}, {})
    with suppress(OSError, ValueError):
        return Speller(*json.loads(path.read_text(encoding="utf-8")))
    learned = _learn(examples, lang if examples[0][0] == lang else None)
    # Aliases often add the country, which makes it no generic word.
    for key, meanings in learned[1].items():
        if meanings.get("", 0) < _GENERIC or any(
            match.entity.type == "GPE" and len(key) > 3 and match.entity.popularity > 0.4
            for match in kb.entities_by_alias(key, 1)
        ):
            meanings.pop("", None)
    with whole_file(path) as scratch:
        scratch.write_text(json.dumps(learned, ensure_ascii=False), encoding="utf-8")
    return Speller(*learned)


@lru_cache(maxsize=16)
def letter_surprises(kb: KnowledgeBase) -> np.ndarray:
    """By the number of three letters, how surprising the last is after the others in a name, in nats."""
    strings = Strings(
        [word[:20] for name in kb.main_keys(20_000) for word in map(plain, name.split()) if word] or ["a"]
    )
    counts = np.bincount(strings.three[strings.inside()], minlength=BASE**3).reshape(BASE, BASE, BASE)
    chances = np.full(BASE, 1 / BASE)
    for level in (counts.sum((0, 1)), counts.sum(0), counts):
        chances = (level + 20 * chances) / (level.sum(-1, keepdims=True) + 20)
    return np.asarray(-np.log(chances).ravel())
