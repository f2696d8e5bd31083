"""A bilingual lexicon, looked up whatever the case, normal form or tone marks."""

from collections import defaultdict
from collections.abc import Iterable

from edl_core.formats import Entry
from edl_core.reading.english import english_words
from edl_core.text import exact_key, is_word, phrase_key

MAX_GLOSSES = 5


class Lexicon:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries: defaultdict[str, list[Entry]] = defaultdict(list)
        for word, gloss in entries:
            key = phrase_key(word)
            if key and any(map(str.isalnum, gloss)) and phrase_key(gloss) != key:
                self._entries[key].append(Entry(exact_key(word), gloss))
        self.words = {key for key in self._entries if " " not in key and is_word(key)}
        self.phrases = {key for key in self._entries if " " in key}

    def glosses(self, key: str, spelling: str = "") -> list[str]:
        """Best first: those whose accents match the `spelling`, then short ones, then the lexicon's order."""
        exact = exact_key(spelling) if spelling else key
        entries = sorted(self._entries.get(key, ()), key=lambda e: (e.word != exact, len(english_words(e.gloss)) > 4))
        distinct: dict[str, str] = {}
        for entry in entries:
            distinct.setdefault(entry.gloss.casefold(), entry.gloss)
        return list(distinct.values())[:MAX_GLOSSES]
