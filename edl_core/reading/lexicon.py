"""A bilingual lexicon, looked up whatever the case, normal form or tone marks."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from edl_core.formats import Entry
from edl_core.reading.english import english_words
from edl_core.text import exact_key, is_word, phrase_key

MAX_GLOSSES = 5
MAX_SHORT_GLOSS_WORDS = 4
_REMARK_OPENINGS = ("surname ", "variant of", "old variant", "used in ", "see ")
_MAX_REPEAT_LENGTH_DIFFERENCE = 3
"""A gloss whose length differs more from its word's is not checked for being the same word, which takes time."""


class Lexicon:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries: defaultdict[str, list[Entry]] = defaultdict(list)
        self.gazetteer: dict[str, str] = {}
        """The type of each name that has one, by the name's key."""
        for word, entries_of_word in groupby(entries, lambda entry: entry.word):
            key = phrase_key(word)
            if not key:
                continue
            for entry in entries_of_word:
                if entry.type:
                    self.gazetteer.setdefault(key, entry.type)
                if _has_meaning(entry, key):
                    self._entries[key].append(entry)
        self.words = {key for key in self._entries if " " not in key and is_word(key)}
        self.phrases = {key for key in self._entries if " " in key}

    def glosses(self, key: str, spelling: str = "") -> list[str]:
        """Best first: those whose accents match the `spelling`, then short ones, then the lexicon's order."""
        exact = exact_key(spelling) if spelling else key

        def rank(entry: Entry) -> tuple[bool, bool]:
            return exact_key(entry.word) != exact, _is_aside(entry.gloss)

        distinct: dict[str, str] = {}
        for entry in sorted(self._entries.get(key, ()), key=rank):
            distinct.setdefault(entry.gloss.casefold(), entry.gloss)
        return list(distinct.values())[:MAX_GLOSSES]


def _has_meaning(entry: Entry, key: str) -> bool:
    """Whether an entry's gloss is more than punctuation, or its word over again."""
    if not any(map(str.isalnum, entry.gloss)):
        return False
    if abs(len(entry.gloss) - len(entry.word)) > _MAX_REPEAT_LENGTH_DIFFERENCE:
        return True
    return phrase_key(entry.gloss) != key


def _is_aside(gloss: str) -> bool:
    """Whether a gloss is long, or is a dictionary's remark about the word more than its meaning."""
    return len(english_words(gloss)) > MAX_SHORT_GLOSS_WORDS or gloss.startswith(_REMARK_OPENINGS)
