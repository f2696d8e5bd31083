"""Groups the names that the KB lacks, without comparing all pairs: only those that share a block."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from edl_core.linking.name import Name
from edl_core.linking.name_variants import Words, initials_of, is_part, is_same, words_of
from edl_core.text import NIL, PLACES
from edl_core.transliteration.sound import similarity, skeleton


def _family(type: str) -> str:
    """Annotators often differ over the kind of a place, so all places may cluster together."""
    return "LOC" if type in PLACES else type


def blocks_of(name: Name) -> list[str]:
    """By the first consonants of its first and last words; a person also by the surname alone; and by its initials."""
    words = words_of(name)
    first, last = (skeleton(word[:5])[:3] or word[:2] for word in (words[0], words[-1]))
    blocks = [words[0]] if name.is_acronym else [first[:2] + "-" + last[:2], *sorted(initials_of(name))]
    if len(words) == 1 or name.type == "PER":
        blocks += dict.fromkeys([last, skeleton(words[-1][:3])])
    return [f"{_family(name.type)} {block}"[:50] for block in blocks]


class Clusters:
    def __init__(self, stored: Callable[[list[str]], Iterable[tuple[str, str, Words]]] | None = None) -> None:
        """`stored` gives the cluster, block and words of each name in some blocks, which are then fetched on need."""
        self._stored = stored
        self._blocks: defaultdict[str, dict[Words, str]] = defaultdict(dict)
        self._minted = 0

    def add(self, cluster: str, block: str, words: Words) -> None:
        self._blocks[block].setdefault(words, cluster)

    def join(self, name: Name, cluster: str | None = None) -> str:
        """Put a name in a cluster, or in a new one."""
        self._minted += cluster is None
        cluster = cluster or f"{NIL}{self._minted}"
        for block in blocks_of(name):
            self.add(cluster, block, words_of(name))
        return cluster

    def _around(self, name: Name) -> dict[Words, str]:
        if self._stored and (unseen := [block for block in blocks_of(name) if block not in self._blocks]):
            self._blocks.update((block, {}) for block in unseen)
            for row in self._stored(unseen):
                self.add(*row)
        return {words: own for block in blocks_of(name) for words, own in self._blocks.get(block, {}).items()}

    def find(self, name: Name) -> str | None:
        """The cluster with this name. A short or a long form of it counts only if one cluster alone has it."""
        own, around = words_of(name), self._around(name)
        if own in around:
            return around[own]
        if same := next((cluster for words, cluster in around.items() if is_same(own, words)), None):
            return same
        if name.is_acronym:
            kin = set(around.values())
        elif name.type == "PER":
            kin = {c for words, c in around.items() if is_part(own, words) or (len(words) > 1 and is_part(words, own))}
        else:
            return None
        return kin.pop() if len(kin) == 1 else None

    def near(self, name: Name) -> list[str]:
        """Clusters that a person might choose for it, best first."""
        own = words_of(name)
        alike = [
            (0.9 if is_part(own, words) or is_part(words, own) else similarity("".join(own), "".join(words)), cluster)
            for words, cluster in self._around(name).items()
        ]
        ranked = [self.find(name), *(cluster for score, cluster in sorted(alike, reverse=True) if score > 0.65)]
        return list(dict.fromkeys(filter(None, ranked)))
