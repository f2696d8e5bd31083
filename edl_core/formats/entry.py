"""What every kind of lexicon and gazetteer is read into."""

from typing import NamedTuple

MAX_CELL_CHARACTERS = 300
"""The longest word or gloss."""
NO_TYPE = ("NONE", "O")
"""What files have in place of a type, for a word that is not a name."""


class Entry(NamedTuple):
    """A line of a lexicon. With a type, it is a gazetteer's name, and may have no gloss."""

    word: str
    gloss: str
    type: str = ""
