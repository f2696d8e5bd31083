"""A plain text file: one document, kept exactly as it is."""

from collections.abc import Iterator

from edl_core.formats.source import Source
from edl_core.text import Document


def read(source: Source) -> Iterator[Document]:
    text = source.whole()
    if text.strip():
        yield Document(id=source.stem, text=text)
    else:
        source.note("is empty.")
