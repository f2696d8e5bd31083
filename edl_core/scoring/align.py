"""Pairs a system's documents with the gold ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from edl_core.errors import EdlError
from edl_core.text import Document, Mention

_Place = tuple[str, int]
"""A gold document's id, and an offset in its text."""


def aligned(gold: Sequence[Document], system: Sequence[Document]) -> list[Document]:
    """The system's mentions under the gold ids and offsets. They are paired by text if their ids do not pair them.

    That is the case with CoNLL files, which have no ids.
    """
    gold_texts = {document.id: document.text for document in gold}
    if len(gold_texts) < len(gold):
        raise EdlError("Two gold documents have the same id.")
    if not system or _ids_pair_them(gold_texts, system):
        return list(system)
    return _aligned_by_letters(gold, system)


def _ids_pair_them(gold_texts: dict[str, str], system: Sequence[Document]) -> bool:
    """Whether some id is on both sides, and none has two different texts. A TAC table has no text to differ."""
    with_gold_id = [document for document in system if document.id in gold_texts]
    for document in with_gold_id:
        gold_text = gold_texts[document.id]
        if gold_text and document.text and gold_text != document.text:
            return False
    return bool(with_gold_id)


def _aligned_by_letters(gold: Sequence[Document], system: Sequence[Document]) -> list[Document]:
    """For the same text, spaced and divided into documents differently. Any character but a space is a letter here."""
    gold_letters = _letters_of(gold)
    if not gold_letters or gold_letters != _letters_of(system):
        raise EdlError("The gold and system files hold different documents: neither their ids nor their texts match.")

    gold_places = _places_of_letters(gold)
    mentions_by_id: defaultdict[str, list[Mention]] = defaultdict(list)
    for document in system:
        gold_place_of = {offset: next(gold_places) for _, offset in _places_of_letters([document])}
        for mention in document.mentions:
            places = [gold_place_of[offset] for offset in range(mention.start, mention.end) if offset in gold_place_of]
            if places:
                gold_id, first_offset = places[0]
                _, last_offset = places[-1]
                mentions_by_id[gold_id].append(replace(mention, start=first_offset, end=last_offset + 1))
    return [Document(id=gold_id, text="", mentions=tuple(mentions)) for gold_id, mentions in mentions_by_id.items()]


def _letters_of(documents: Sequence[Document]) -> str:
    text = "".join(document.text for document in documents)
    return "".join(text.split())


def _places_of_letters(documents: Sequence[Document]) -> Iterator[_Place]:
    for document in documents:
        for offset, character in enumerate(document.text):
            if not character.isspace():
                yield document.id, offset
