"""A plain text file: one document, kept exactly as it is."""

from collections.abc import Iterator

from edl_core.formats.source import MAX_DOCUMENT_CHARACTERS, Source
from edl_core.text import Document


def read(source: Source) -> Iterator[Document]:
    if len(source.text) > MAX_DOCUMENT_CHARACTERS:
        source.refuse(f"is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters a document. Split it.")
    elif source.text.strip():
        yield Document(source.stem, source.text)
