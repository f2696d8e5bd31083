"""The other names in a document that a mention may be short for."""

from collections.abc import Sequence

from edl_core.linking.candidates import type_gap
from edl_core.linking.kinship import initials_of, is_part, words_of
from edl_core.linking.name import Name
from edl_core.text import Mention


def antecedents(mentions: Sequence[Mention], names: Sequence[Name]) -> list[list[int]]:
    """For each mention, the positions of those that it may stand for: the nearest before it, then those after.

    They are the names of its type for a nominal, the full forms for an acronym, and otherwise longer names with it.
    """
    places: dict[Name, list[int]] = {}
    for position, (mention, name) in enumerate(zip(mentions, names, strict=True)):
        if mention.mention_type == "NAM":
            places.setdefault(name, []).append(position)
    words, initials = {name: words_of(name) for name in places}, {name: initials_of(name) for name in places}

    def is_fuller(other: Name, name: Name) -> bool:
        if type_gap(name.type, other.type) > 1:
            return False
        if words[name][0] in initials[other]:
            return True
        if any(part.is_unspaced for part in name.parts):
            return len(name.text) > 1 and name.text != other.text and name.text in other.text
        return is_part(words[name], words[other])

    fuller = {name: [i for other in places if is_fuller(other, name) for i in places[other]] for name in places}
    found = []
    for mention, name in zip(mentions, names, strict=True):
        same_type = (i for other, own in places.items() if other.type == name.type for i in own)
        apart = (
            i
            for i in (fuller[name] if mention.mention_type == "NAM" else same_type)
            if not mentions[i].overlaps(*mention.span)
        )
        found.append(
            sorted(apart, key=lambda i: (mentions[i].start > mention.start, abs(mentions[i].start - mention.start)))
        )
    return found
