"""Sentences and words for any script, with exact offsets and no per-language rules."""

from collections.abc import Iterator
from dataclasses import replace

import regex
from icu4py.breakers import WordBreaker

from edl_core.text.keys import is_word, letters
from edl_core.text.types import Document, Sentence, Token

MAX_SENTENCE_TOKENS = 300
"""Text with no sentence ends is cut here, so that it can be reviewed in pieces."""

_LINE_ENDS = {"\r\n", *"\n\r\v\f\x85\u2028\u2029"}
_VISIBLE = regex.compile(r"[^\s\p{Cf}\p{Cc}](?:\S*[^\s\u200b\ufeff])?")
# Keyboards without ። or । give the last three.
_END = regex.compile(r"\p{Sentence_Terminal}+|፡፡|::|\|")
_CLOSER = regex.compile(r"[\p{Pe}\p{Pf}\"']")
# Borrowed by the news in many languages, and shaped like short names.
_TITLES = {"Prof", "Rev", "Gen", "Col", "Capt", "Sen", "Gov", "Hon", "Eng"}
_DOUBLED = ("፡", ":", ".")


def segmented(document: Document) -> Document:
    """The document with sentences: its own if it came with any."""
    return document if document.sentences else replace(document, sentences=segment(document.text))


def segment(text: str) -> tuple[Sentence, ...]:
    """Split text into sentences. A line break always ends one."""
    return tuple(sentence for line in _lines(text) for sentence in _sentences(text, line))


def _lines(text: str) -> Iterator[list[Token]]:
    tokens: list[Token] = []
    previous, offset = "", 0
    # ICU's own offsets count UTF-16 units, so add up the lengths of its pieces.
    for piece in WordBreaker(text, "und"):
        end = offset + len(piece)
        if piece == " ":
            pass
        elif piece.isalnum() or piece == ",":
            tokens.append(tuple.__new__(Token, (offset, end)))  # twice as fast as Token()
        elif piece in _LINE_ENDS:
            yield tokens
            tokens = []
        elif piece in _DOUBLED and piece == previous:
            tokens[-1] = Token(tokens[-1].start, end)
        else:
            tokens += [Token(offset + m.start(), offset + m.end()) for m in _VISIBLE.finditer(piece)]
        previous, offset = piece, end
    yield tokens


def _sentences(text: str, tokens: list[Token]) -> Iterator[Sentence]:
    words = [text[start:end] for start, end in tokens]
    first, ending = 0, False
    for i in range(1, len(tokens)):
        if not ending and words[i - 1].isalnum() and i - first < MAX_SENTENCE_TOKENS:
            continue
        attached = tokens[i - 1].end == tokens[i].start
        ending = ending or (_END.fullmatch(words[i - 1]) is not None and not _is_abbreviation(words, i - 1))
        if _END.fullmatch(words[i]) or (attached and _CLOSER.fullmatch(words[i])):
            continue
        runs_on = words[i][0].islower() or words[i] in ",;،" or (attached and words[i - 1].endswith("."))
        if (ending and not runs_on) or i - first >= MAX_SENTENCE_TOKENS:
            yield Sentence(tuple(tokens[first:i]))
            first = i
        ending = False
    if tokens:
        yield Sentence(tuple(tokens[first:]))


def _is_abbreviation(words: list[str], stop: int) -> bool:
    """Whether the full stop at `stop` closes a title, an initial or a list number, by their shapes."""
    if words[stop] != "." or stop == 0:
        return False
    word = words[stop - 1]
    if not is_word(word):
        return stop == 1
    if word in _TITLES:
        return True
    size = len(letters(word))
    if word[0].isupper():
        return (
            "." in word or size <= 2 or (size <= 4 and not regex.search(r"(?i)[aeiouy]", word[1:]) and word.isascii())
        )
    return "." in word or size <= (1 if word[0].islower() else 2)
