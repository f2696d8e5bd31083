"""Whether a word is another form of a name's word, and which part of it is the name."""

from os.path import commonprefix
from typing import NamedTuple

from edl_core.reading.affixes import MAX_UNKNOWN_AFFIX_CHARACTERS, MIN_STEM_BITS
from edl_core.reading.reader import Reader
from edl_core.reading.words import Split, Word
from edl_core.text import Span


class Form(NamedTuple):
    stem: str
    """The part of their keys that the two words share."""
    is_sure: bool
    """Only known affixes tell them apart."""


def form_of(word: Word, key: str, reader: Reader) -> Form | None:
    """How the word with this key relates to a name's `word`; None if it is another word."""
    stems = reader.stems(key)
    for stem in (word.key, word.stem):
        if stem in stems:
            return Form(stem, is_sure=True)
    stems_of_name = reader.stems(word.key)[1:]  # the first is its key
    if stems_of_name and stems_of_name[0] in stems:
        return Form(stems_of_name[0], is_sure=False)
    is_at_an_edge = key.startswith(word.stem) or key.endswith(word.stem)
    is_rest_short = len(key) - len(word.stem) <= MAX_UNKNOWN_AFFIX_CHARACTERS
    if is_at_an_edge and is_rest_short and reader.affixes.bits(word.stem) >= MIN_STEM_BITS:
        return Form(word.stem, is_sure=False)
    # The name itself may have an ending that is not known.
    if word.split is None and key[:1] == word.key[:1]:
        start = commonprefix([word.key, key])  # noqa: RUF071
        if reader.affixes.may_be_stem(start, word.key) and reader.affixes.may_be_stem(start, key):
            return Form(start, is_sure=False)
    return None


def stem_span(word: Word, stem: str) -> Span:
    """Where in a word's text a part of its key lies, in whole letters."""
    before, _, after = word.key.partition(stem)
    return word.text_span(Split(prefixes=(before,), stem=stem, suffixes=(after,)))
