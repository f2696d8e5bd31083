"""Documents that are not in a project, read once so that the engine can work on them."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from edl_core.formats import Entry
from edl_core.kb import KnowledgeBase, starter_kb
from edl_core.linking import Linker, Ranker
from edl_core.pipeline.link import link_all
from edl_core.progress import Progress, quiet
from edl_core.reading import Glossary, Reader, study
from edl_core.text import Document, segmented


class Corpus:
    def __init__(
        self,
        documents: Iterable[Document],
        lang: str = "",
        lexicon: Sequence[Entry] = (),
        kb: KnowledgeBase | None = None,
        progress: Progress = quiet,
    ) -> None:
        """`lang` is for documents that name none, and is the lexicon's language."""
        self.documents = [segmented(replace(document, lang=document.lang or lang)) for document in documents]
        self.kb, self.progress = kb or starter_kb(progress), progress
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        path = Path(self._folder.name, "glossary")
        study(self.documents, lambda own: lexicon if lang in ("", own) else (), self.kb, path, progress)
        glossary = Glossary(path)
        self.readers = {own: Reader(own, glossary) for own in {document.lang for document in self.documents}}

    def reader_for(self, lang: str) -> Reader:
        return self.readers[lang]

    def linked(
        self,
        documents: Iterable[Document],
        ranker: Ranker | None = None,
        translate: bool = True,
    ) -> Iterator[Document]:
        """The documents with their spans and types kept, every link decided, and their NILs clustered across them."""
        linker = Linker(self.kb, ranker=ranker, translate=translate)
        return link_all(list(documents), self.readers, linker, self.progress)
