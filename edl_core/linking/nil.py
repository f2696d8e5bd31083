"""Groups the names that the KB lacks, through inflection and spelling, without comparing all pairs."""

from collections import defaultdict

from edl_core.kb.sound import similarity, skeleton, sound
from edl_core.linking.linker import PLACES
from edl_core.linking.name import Name
from edl_core.text import NIL

SAME = 0.88
"""Names that sound this much alike are taken for one entity's."""


def sounds_of(name: Name) -> list[str]:
    return [spoken for roman in name.romans if (spoken := sound(roman))] or [name.text]


def family(type: str) -> str:
    """Annotators often differ over the kind of a place, so all places may cluster together."""
    return "LOC" if type in PLACES else type


def block(spoken: str) -> str:
    """Only names of one block are compared."""
    return skeleton(spoken)[:3]


class Clusters:
    def __init__(self) -> None:
        self._blocks: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        self._minted = 0

    def add(self, cluster: str, type: str, spoken: str) -> None:
        self._blocks[family(type), block(spoken)].setdefault(spoken, cluster)

    def mint(self, name: Name) -> str:
        """Start a cluster for a name."""
        self._minted += 1
        cluster = f"{NIL}{self._minted}"
        self.add(cluster, name.type, sounds_of(name)[0])
        return cluster

    def near(self, name: Name) -> list[tuple[str, float]]:
        """The clusters with a name like this one, and how alike, best first."""
        found: dict[str, float] = {}
        for spoken in sounds_of(name):
            for other, cluster in self._blocks[family(name.type), block(spoken)].items():
                found[cluster] = max(found.get(cluster, 0.0), similarity(spoken, other))
        return sorted(found.items(), key=lambda pair: -pair[1])

    def find(self, name: Name) -> str | None:
        return next((cluster for cluster, alike in self.near(name)[:1] if alike >= SAME), None)


def fuller_name(name: Name, others: list[Name]) -> Name:
    """The longest name of a person in the document of which this one is a part: "Koirala" is Sushil Koirala."""
    if name.type != "PER" or not name.romans or " " in name.romans[0]:
        return name
    own = sounds_of(name)
    fuller = (
        other
        for other in others
        if other.type == "PER" and other.romans and " " in other.romans[0]
        if any(similarity(mine, sound(part)) >= SAME for part in other.romans[0].split() for mine in own)
    )
    return max(fuller, key=lambda other: other.romans[0].count(" "), default=name)
