"""The names that people have confirmed or rejected."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from edl_core.text import Document, SpanIndex, phrase_key
from edl_core.text.bio import label

MAX_WORDS = 10
"""A longer name is not looked for again."""


class NameVerdict(NamedTuple):
    key: str
    label: str
    """Empty for a rejection."""
    document: str
    times: int = 1


class Consensus(NamedTuple):
    label: str
    """The commonest verdict; empty if that is "not a name"."""
    times: int


class KnownNames:
    def __init__(self, verdicts: Iterable[NameVerdict] = ()) -> None:
        self._by_key: defaultdict[str, list[NameVerdict]] = defaultdict(list)
        for verdict in verdicts:
            self._by_key[verdict.key].append(verdict)
        self._documents = {verdict.document for verdict in self}
        self.longest = min(MAX_WORDS, max((key.count(" ") + 1 for key in self._by_key), default=0))

    def __iter__(self) -> Iterator[NameVerdict]:
        return (verdict for verdicts in self._by_key.values() for verdict in verdicts)

    def knows(self, document: str) -> bool:
        return document in self._documents

    def tally(self, key: str, without: str | None = None) -> Consensus | None:
        """What the team mostly says of a name, leaving out one document's verdicts."""
        if key not in self._by_key:
            return None
        votes: Counter[str] = Counter()
        for verdict in self._by_key[key]:
            if verdict.document != without:
                votes[verdict.label] += verdict.times
        return Consensus(*max(votes.items(), key=lambda vote: (vote[1], vote[0]))) if votes else None


def names_in(documents: Iterable[Document]) -> KnownNames:
    found: Counter[tuple[str, str, str]] = Counter()
    for document in documents:
        found.update((phrase_key(document.surface(m)), label(m), document.id) for m in document.mentions)
        # A rejection that touches a name only moved an edge: "Nepal" is still a name beside "Nepal Red Cross".
        names = SpanIndex(document.mentions)
        refused = (span for span in document.rejected if not names.overlapping(*span))
        found.update((phrase_key(document.text[start:end]), "", document.id) for start, end in refused)
    return KnownNames(NameVerdict(*verdict, times) for verdict, times in found.items())
