"""A bilingual lexicon, looked up whatever the case, normal form or tone marks."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from edl_core.formats import Entry
from edl_core.reading.english import english_words
from edl_core.text import exact_key, is_word, phrase_key

MAX_GLOSSES = 5


class Lexicon:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries: defaultdict[str, list[Entry]] = defaultdict(list)
        self.names: dict[str, str] = {}
        """A gazetteer's types, by key."""
        for word, own in groupby(entries, lambda entry: entry.word):
            key = phrase_key(word)
            for entry in own:
                if entry.type and key:
                    self.names.setdefault(key, entry.type)
                could_repeat = abs(len(entry.gloss) - len(word)) < 4
                if key and any(map(str.isalnum, entry.gloss)) and not (could_repeat and phrase_key(entry.gloss) == key):
                    self._entries[key].append(entry)
        self.words = {key for key in self._entries if " " not in key and is_word(key)}
        self.phrases = {key for key in self._entries if " " in key}

    def glosses(self, key: str, spelling: str = "") -> list[str]:
        """Best first: those whose accents match the `spelling`, then short ones, then the lexicon's order."""
        exact = exact_key(spelling) if spelling else key
        entries = sorted(self._entries.get(key, ()), key=lambda e: (exact_key(e.word) != exact, _is_aside(e.gloss)))
        distinct: dict[str, str] = {}
        for entry in entries:
            distinct.setdefault(entry.gloss.casefold(), entry.gloss)
        return list(distinct.values())[:MAX_GLOSSES]


def _is_aside(gloss: str) -> bool:
    """Long, or a dictionary's remark about the word more than its meaning."""
    return len(english_words(gloss)) > 4 or gloss.startswith(
        ("surname ", "variant of", "old variant", "used in ", "see ")
    )
