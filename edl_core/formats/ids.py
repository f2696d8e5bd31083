"""Documents' ids as tables and file names can hold them. Two ids that would come out the same are kept apart."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection

import regex

from edl_core.text import Document

NOT_IN_XML = regex.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_UNSAFE_IN_FILE_NAME = regex.compile(r"^[.~]|[^\w.~ -]")
_MAX_STEM_BYTES = 150
_MAX_CHARACTERS_BEFORE_DIGEST = 120
_DIGEST_DIGITS = 8
_TEXT_DIGEST_DIGITS = 6

Likeness = Callable[[str], str]
"""Gives the same answer for two ids that a format cannot tell apart."""


def without_spaces(document_id: str) -> str:
    return "_".join(document_id.split())


def with_digest(document_id: str) -> str:
    """What a document is called when its plain id could be taken for another's."""
    start = without_spaces(NOT_IN_XML.sub(" ", document_id))[:_MAX_CHARACTERS_BEFORE_DIGEST]
    return f"{start}~{_digest(document_id)}"


def other_id(document: Document) -> str:
    """What a document is called when another text has its id."""
    return f"{document.id}~{_digest(document.text)[:_TEXT_DIGEST_DIGITS]}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:_DIGEST_DIGITS]


def join_key(name: str) -> str:
    """What a document's id, its file's stem and a table's name for it have in common.

    Some tools leave a part of the file's ending on an id.
    """
    return without_spaces(name).removesuffix(".ltf").removesuffix(".rsd")


def table_likeness(document_id: str) -> str:
    """For TAC tables, LTF and LAF, which are joined by id."""
    return join_key(NOT_IN_XML.sub(" ", document_id))


def file_likeness(document_id: str) -> str:
    """For ids that become file names. Some file systems ignore letter case, and how accents are encoded."""
    stem = table_likeness(_safe_stem(document_id))
    return unicodedata.normalize("NFD", stem).casefold()


def _first_bytes(text: str, count: int) -> str:
    return text.encode()[:count].decode(errors="ignore")


def _safe_stem(document_id: str) -> str:
    safe = _UNSAFE_IN_FILE_NAME.sub("_", document_id)
    return _first_bytes(safe, _MAX_STEM_BYTES)


class DistinctIds:
    """Ids for one table, or one set of XML files. Of those that are alike, the first to come stays as it is."""

    def __init__(self) -> None:
        # For each likeness, the document that has it. The empty one is taken from the start.
        self._holders: dict[str, str] = {"": ""}

    def of(self, document_id: str) -> str:
        candidate = document_id
        while self._holders.setdefault(table_likeness(candidate), document_id) != document_id:
            candidate = with_digest(candidate)
        return candidate


class FileStems:
    """Names that are safe on any system, for the files of one folder. No two are alike."""

    def __init__(self) -> None:
        self._taken = {""}

    def new(self, document_id: str) -> str:
        stem = _safe_stem(document_id)
        shortened = _first_bytes(stem, _MAX_CHARACTERS_BEFORE_DIGEST) or "_"
        digest = document_id
        while file_likeness(stem) in self._taken:
            digest = _digest(digest)
            stem = f"{shortened}~{digest}"
        self._taken.add(file_likeness(stem))
        return stem


def kept_apart(document_ids: Collection[str], likeness: Likeness) -> dict[str, str]:
    """New ids for those that are like another, the same whichever of them are written, and in whatever order."""
    sharers = Counter(map(likeness, document_ids))
    renamed = {}
    for document_id in document_ids:
        common_form = likeness(document_id)
        if sharers[common_form] > 1 and document_id != common_form:
            renamed[document_id] = with_digest(document_id)
    return renamed


def named_in_table(document_ids: Collection[str], table_ids: Collection[str]) -> dict[str, str]:
    """For each id in a table that stands for one of these documents, that document's id."""
    found = {}
    # An id that needs no change has the first claim on itself.
    for document_id in sorted(document_ids, key=lambda name: name != without_spaces(name)):
        candidates = [document_id, without_spaces(document_id)]
        if with_digest(document_id) not in document_ids:
            candidates.insert(0, with_digest(document_id))
        for candidate in candidates:
            if candidate in table_ids and candidate not in found:
                found[candidate] = document_id
                break
    return found
