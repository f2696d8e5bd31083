"""Whether a change fits its document and its project."""

from itertools import accumulate

from annotator.models import Document, Project
from annotator.services.layers.slots import Change, MentionValue
from edl_core.errors import EdlError
from edl_core.text import MAX_NAME_CHARACTERS, letters

_LONGEST_LETTER = 30
"""In code points. Looking back this far finds the start of a letter with all of its marks."""


def check(project: Project, document: Document, change: Change) -> None:
    """Raises an error that says why, if it does not."""
    if change.kind != "span":
        if change.sentence >= document.sentence_count:
            raise EdlError(f"The document has only {document.sentence_count} sentences, counted from 0.")
        return
    start, end = change.span
    if not start < end <= len(document.text):
        raise EdlError(f"The span [{start}, {end}] is not within the {len(document.text)} characters of text.")
    mention = change.after
    if not isinstance(mention, MentionValue):
        return
    if mention.type not in project.types:
        raise EdlError(f"This project has no type {mention.type}.")
    if end - start > MAX_NAME_CHARACTERS:
        raise EdlError(f"A name cannot be longer than {MAX_NAME_CHARACTERS} characters.")
    # An imported mention keeps its edges, wherever they are.
    has_new_edges = change.before is None and mention.origin != "imported"
    if has_new_edges and not (_is_between_letters(document.text, start) and _is_between_letters(document.text, end)):
        raise EdlError("A name cannot start or end between a letter and its marks.")


def _is_between_letters(text: str, offset: int) -> bool:
    # A mark that stands alone after a space is a token of its own.
    if text[offset - 1 : offset].isspace():
        return True
    start = max(0, offset - _LONGEST_LETTER)
    lengths = map(len, letters(text[start : offset + 1]))
    return offset - start in accumulate(lengths, initial=0)
