"""Reads what an upload's files hold."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from annotator.models import Upload
from annotator.services.imports import uploads
from annotator.services.kb import knowledge_bases
from edl_core import text
from edl_core.errors import InputError
from edl_core.formats import Entry, FileSet, Report, Source, lexicon, spreadsheet
from edl_core.pipeline.wikipedia import WikipediaCorpus, is_wikipedia
from edl_core.progress import Progress
from edl_core.text.markup import AUTHOR


class UploadReader:
    """An upload's documents and lexicon entries. What cannot be read goes to the `report`.

    A Wikipedia dump is read by `wiki`, and any other documents by `files`. An upload of lexicons has neither.
    """

    def __init__(self, upload: Upload, progress: Progress) -> None:
        self.upload = upload
        self.report = Report()
        self.sources = uploads.sources_of(upload, self.report, progress)
        self.wiki: WikipediaCorpus | None = None
        self.files: FileSet | None = None
        if upload.kind == Upload.Kind.LEXICON:
            return
        if len(self.sources) == 1 and is_wikipedia(self.sources[0]):
            self.wiki = WikipediaCorpus(self.sources[0], knowledge_bases.kb_for(upload.project, progress))
        else:
            options = upload.options
            self.files = FileSet(self.sources, format=options.get("format") or None, column=options.get("column", ""))

    def formats(self) -> dict[str, int]:
        """How many files there are of each format."""
        if self.files:
            return self.files.formats()
        if self.wiki:
            return {"Wikipedia XML": 1}
        counts = Counter[str]()
        for source in self.sources:
            with suppress(InputError):  # it is reported when the file is read
                counts[lexicon.detect(source)] += 1
        return dict(counts)

    def columns(self) -> spreadsheet.Columns | None:
        """The columns of its first table of documents."""
        if not self.files or not self.files.by_format["table"]:
            return None
        try:
            return spreadsheet.columns_of(self.files.by_format["table"][0], self.files.column)
        except InputError:
            return None

    def documents(self) -> Iterator[text.Document]:
        for document in self._documents_in_files():
            if not _has_text(document):
                self.report.notes.add(f"The document “{document.id}” has no text, and was left out.")
            elif _marks_only_authors(document):
                # The engine suggests the authors of posts by itself, so this is nobody's annotation.
                yield replace(document, mentions=(), annotated=False, reviewed=None)
            else:
                yield document

    def _documents_in_files(self) -> Iterable[text.Document]:
        if self.files:
            return self.files.documents(self._document_in_project)
        if self.wiki:
            return self.wiki.documents()
        return ()

    def _document_in_project(self, name: str) -> text.Document | None:
        """For annotations that come without their text."""
        row = self.upload.project.documents.filter(name=name).first()
        if row is None:
            return None
        return replace(row.as_text(), translation="")

    def entries(self) -> Iterator[Entry]:
        """Call it after the documents have been read."""
        if corpus := self.files or self.wiki:
            yield from corpus.entries()
            return
        for source in self.sources:
            yield from self._lexicon_entries(source)

    def _lexicon_entries(self, source: Source) -> Iterable[Entry]:
        """A file with more errors than entries is no lexicon, and gives none."""
        earlier_errors = self.report.errors.total
        entries: dict[Entry, None] = {}
        with source.reporting():
            for entry in lexicon.read_lexicon(source):
                entries[entry] = None
        errors = self.report.errors.total - earlier_errors
        return entries if len(entries) >= errors else ()


def _has_text(document: text.Document) -> bool:
    return any(character.isprintable() and not character.isspace() for character in document.text)


def _marks_only_authors(document: text.Document) -> bool:
    if document.reviewed is None or not document.mentions:
        return False
    return all(mention.origin == AUTHOR for mention in document.mentions)
