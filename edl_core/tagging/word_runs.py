"""The runs of words in a sentence that the rules look up."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from edl_core.reading import Reader, Word
from edl_core.text import is_word_or_number

_LIST_SEPARATORS = ",;،"


class WordRun(NamedTuple):
    """The tokens from `first` up to `last`, exclusive."""

    first: int
    last: int
    keys: list[str]
    """As it is written, and then without affixes."""

    @property
    def is_one_word(self) -> bool:
        return self.last - self.first == 1


def word_runs(words: Sequence[Word], reader: Reader, max_words: int) -> Iterator[WordRun]:
    """Each run of up to `max_words` words. It may have punctuation inside, but no comma or semicolon."""
    positions = [position for position, word in enumerate(words) if is_word_or_number(word.text)]
    for word_number, first in enumerate(positions):
        word_keys: list[str] = []
        for position in positions[word_number : word_number + max_words]:
            if word_keys and any(word.text in _LIST_SEPARATORS for word in words[first:position]):
                break
            word_keys.append(words[position].key)
            yield WordRun(first, position + 1, reader.name_keys(word_keys))
