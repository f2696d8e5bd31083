"""Whether two names may be one: through inflection and spelling, or as a part or the initials of the other."""

from collections.abc import Sequence
from functools import lru_cache
from os.path import commonprefix

from edl_core.linking.name import Name
from edl_core.transliteration.sound import similarity, sound

Words = tuple[str, ...]
"""A name as it is compared: the sound of each word."""

SAME = 0.88
"""Words that sound this much alike are taken for spellings of one."""


def words_of(name: Name) -> Words:
    """Where a script has no spaces, its words are only a guess, so the name is one word."""
    if name.is_acronym:
        return (f"{''.join(part.roman for part in name.parts)}.",)
    if any(part.is_unspaced for part in name.parts):
        return (sound("".join(part.roman for part in name.parts)) or name.text,)
    bare = name.roman.split() if len(name.roman.split()) == len(name.parts) else [p.roman for p in name.parts]
    pairs = zip(name.parts, bare, strict=True)
    return tuple(sound(part.roman if len(own) < 4 else own) or part.key for part, own in pairs) or (name.text,)


def initials_of(name: Name) -> set[str]:
    """As `words_of` gives an acronym: with and without the minor words."""
    choices = (name.parts, [part for part in name.parts if not part.is_minor])
    found = {"".join(_initial(part.units) for part in parts) + "." for parts in choices if len(parts) > 1}
    return set() if name.type == "PER" or name.is_acronym else found


def _initial(units: Sequence[tuple[str, str]]) -> str:
    """The whole sound of the first letter."""
    size = next((i for i, (_, letter) in enumerate(units) if i and letter.endswith("0")), len(units))
    return "".join(unit for unit, _ in units[:size])


@lru_cache(maxsize=200_000)
def same_word(a: str, b: str) -> bool:
    if a == b or "." in a + b or any(map(str.isdigit, a + b)):
        return a == b
    shared, (short, long) = len(commonprefix([a, b])), sorted((len(a), len(b)))  # noqa: RUF071
    is_inflected = (
        shared >= 3 and short - shared <= (shared > 3) + (shared > 4) + 1 and long - shared <= min(4, shared - 1)
    )
    return is_inflected or (long - short <= 2 and similarity(a, b) >= SAME)


def is_same(a: Words, b: Words) -> bool:
    if len(a) == len(b):
        return all(map(same_word, a, b)) or (len(a) == 2 and all(map(same_word, a, b[::-1])))
    return sound("".join(a)) == sound("".join(b))


def is_part(short: Words, long: Words) -> bool:
    """Each word, or its initial, is one of the longer name's, in order."""
    rest = iter(long)
    in_order = all(any(same_word(word, other) or word == other[0] for other in rest) for word in short)
    return (
        in_order
        and max(map(len, short)) > 2
        and (len(short) < len(long) or min(map(len, short)) == 1 < min(map(len, long)))
    )
