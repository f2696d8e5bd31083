"""Data that a model borrows. It is apart from training, which needs torch."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from edl_core.reading import Reader
from edl_core.text import Document


class Borrowed(NamedTuple):
    """Another corpus's annotated documents, in any language and with any types."""

    documents: Sequence[Document]
    reader_for: Callable[[str], Reader]
