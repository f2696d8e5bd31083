from typing import NamedTuple

MAX_CELL_CHARACTERS = 300


class Entry(NamedTuple):
    """A line of a lexicon. With a type, it is a gazetteer's name, and may have no gloss."""

    word: str
    gloss: str
    type: str = ""
