"""What the formats with one tag for each word share: CoNLL, Dragonfly's and token-and-tag JSONL."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from edl_core.formats.source import Source
from edl_core.text import Document, Mention, Sentence, Token, segmented
from edl_core.text.bio import labelled, outermost, tag_runs, tagged_sentences


class Row(NamedTuple):
    line: int
    word: str
    tag: str


def document_of(name: str, sentences: list[list[Row]], source: Source) -> Document:
    """The text has a space between words, and a sentence on each line."""
    offset = 0
    built: list[Sentence] = []
    mentions: list[Mention] = []
    for rows in sentences:
        tokens = []
        for row in rows:
            tokens.append(Token(offset, offset + len(row.word)))
            offset += len(row.word) + 1
        built.append(Sentence(tuple(tokens)))
        for first, last, label in tag_runs([row.tag for row in rows]):
            if rows[first].tag[0] not in "BSU":
                source.note(f"{rows[first].tag} continues no name, so it starts one.", rows[first].line)
            mentions.append(labelled(tokens[first].start, tokens[last - 1].end, label))
    text = "\n".join(" ".join(row.word for row in rows) for rows in sentences)
    return Document(name, text, sentences=tuple(built), mentions=tuple(mentions), annotated=True)


def counted(counts: Mapping[str, int]) -> list[str]:
    """A writer's notes on what its format could not hold."""
    return [f"{what}: {count:,}." for what, count in counts.items() if count]


@dataclass
class Flat:
    """Flattens documents, and counts what that leaves out."""

    nested: int = 0
    unreviewed: int = 0

    def sentences(self, document: Document) -> Iterator[tuple[int, list[str], list[str]]]:
        """The start, the words and the tags of each reviewed sentence."""
        document = segmented(document if document.annotated else replace(document, reviewed=()))
        self.nested += len(document.mentions) - len(outermost(document.mentions))
        self.unreviewed += sum(not document.is_reviewed(s.start, s.end) for s in document.sentences)
        for tokens, tags in tagged_sentences(document, split_tokens=True):
            yield tokens[0].start, ["_".join(document.text[start:end].split()) or "_" for start, end in tokens], tags

    def notes(self) -> list[str]:
        return counted(
            {
                "Unreviewed or skipped sentences left out": self.unreviewed,
                "Nested or overlapping names left out": self.nested,
            }
        )
