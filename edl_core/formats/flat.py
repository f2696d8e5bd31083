"""What the formats with one tag for each word share: CoNLL, Dragonfly's and token-and-tag JSONL."""

from dataclasses import replace
from typing import NamedTuple

from edl_core.formats.source import Source
from edl_core.formats.written import Written
from edl_core.text import Document, Mention, Sentence, Token, segmented
from edl_core.text.bio import labelled, outermost, tag_runs, tagged_sentences, token_range
from edl_core.text.stretches import reviewed_sentences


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


class FlatSentence(NamedTuple):
    start: int
    words: list[str]
    tags: list[str]


def flattened(document: Document, written: Written) -> list[FlatSentence]:
    """The reviewed sentences, to be written. They are added to the counts, and so is what they cannot hold."""
    document = segmented(document)
    reviewed = reviewed_sentences(document)
    tagged = list(tagged_sentences(replace(document, sentences=reviewed, reviewed=None), split_tokens=True))
    tokens = [token for sentence in tagged for token in sentence.tokens]
    outer = outermost(document.mentions)
    kept = [mention for mention in outer if token_range(tokens, *mention.span)]

    written.unreviewed_sentences += len(document.sentences) - len(reviewed)
    written.losses["Nested or overlapping names left out"] += len(document.mentions) - len(outer)
    written.losses["Names left out because they cover no reviewed word"] += len(outer) - len(kept)
    written.losses["Sentences joined to the one before, because a name runs across"] += len(reviewed) - len(tagged)
    if tagged:
        written.add_document(len(tagged), kept, with_links=False)
    return [FlatSentence(s.tokens[0].start, _words(document.text, s.tokens), s.tags) for s in tagged]


def _words(text: str, tokens: list[Token]) -> list[str]:
    return ["_".join(text[start:end].split()) or "_" for start, end in tokens]
