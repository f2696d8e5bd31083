"""What a writer put in its files, and what it had to leave out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from edl_core.text import Mention, is_nil

IN_KB = "in the KB"
NOT_IN_KB = "NIL"
UNDECIDED = "undecided"
LINKS_LEFT_OUT = "Links left out, which JSONL and the TAC table hold"


@dataclass
class Written:
    documents: int = 0
    sentences: int = 0
    """The reviewed ones. Text that neither the caller nor the format has segmented has none."""
    types: Counter[str] = field(default_factory=Counter)
    origins: Counter[str] = field(default_factory=Counter)
    links: Counter[str] = field(default_factory=Counter)
    """By kind. Empty for a format that holds no links."""

    unreviewed_sentences: int = 0
    """Those left out of a format that has no way to mark them."""
    losses: Counter[str] = field(default_factory=Counter)
    """How often each other thing was left out or changed."""
    skipped: list[str] = field(default_factory=list)
    """A note for each span that is in the files, and would pass there for having no names."""

    @property
    def names(self) -> int:
        return self.types.total()

    def add_document(self, sentences: int, mentions: Iterable[Mention], with_links: bool) -> None:
        """Count a document that was written. `with_links` says whether the format holds links."""
        self.documents += 1
        self.sentences += sentences
        for mention in mentions:
            self.types[mention.type] += 1
            self.origins[mention.origin] += 1
            if with_links:
                self.links[_kind_of_link(mention.kb_id)] += 1
            elif mention.kb_id:
                self.losses[LINKS_LEFT_OUT] += 1

    def add_part(self, part: "Written") -> None:
        """Add the counts of another file of the same export."""
        self.documents += part.documents
        self.sentences += part.sentences
        self.types += part.types
        self.origins += part.origins
        self.links += part.links
        self.unreviewed_sentences += part.unreviewed_sentences
        self.losses += part.losses
        self.skipped += part.skipped

    def notes(self) -> list[str]:
        """What was left out or changed, for people to read."""
        unreviewed = ("Unreviewed or skipped sentences left out", self.unreviewed_sentences)
        return count_notes([unreviewed, *self.losses.items()]) + self.skipped


def _kind_of_link(kb_id: str | None) -> str:
    if not kb_id:
        return UNDECIDED
    return NOT_IN_KB if is_nil(kb_id) else IN_KB


def count_notes(counts: Iterable[tuple[str, int]]) -> list[str]:
    return [f"{what}: {count:,}." for what, count in counts if count]
