"""File readers and writers. Inclusive ends and BIO files exist only in here."""

from edl_core.formats.bundle import open_all
from edl_core.formats.detect import READERS, Files, detect, read_documents
from edl_core.formats.entry import Entry
from edl_core.formats.lexicon import read_lexicon, write_lexicon
from edl_core.formats.source import Report, Source
from edl_core.formats.writing import WRITERS, format_to_write, output, write_documents, write_into, write_path
from edl_core.formats.written import Written

__all__ = [
    "READERS",
    "WRITERS",
    "Entry",
    "Files",
    "Report",
    "Source",
    "Written",
    "detect",
    "format_to_write",
    "open_all",
    "output",
    "read_documents",
    "read_lexicon",
    "write_documents",
    "write_into",
    "write_lexicon",
    "write_path",
]
