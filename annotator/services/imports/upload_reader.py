"""What an upload's files hold."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from annotator.models import Upload
from annotator.services.imports import uploads
from annotator.services.kb import knowledge_bases
from edl_core import text
from edl_core.errors import InputError
from edl_core.formats import Entry, Files, Report, lexicon, spreadsheet
from edl_core.pipeline.wikipedia import WikipediaCorpus, is_wikipedia
from edl_core.progress import Progress
from edl_core.text.markup import AUTHOR


class UploadReader:
    """An upload's documents and lexicon entries. What cannot be read goes to the `report`."""

    def __init__(self, upload: Upload, progress: Progress) -> None:
        self.upload, self.report = upload, Report()
        self.sources = uploads.sources_of(upload, self.report, progress)
        self.wiki = self.files = None
        if upload.kind == Upload.Kind.LEXICON:
            return
        if len(self.sources) == 1 and is_wikipedia(self.sources[0]):
            self.wiki = WikipediaCorpus(self.sources[0], knowledge_bases.kb_for(upload.project, progress))
        else:
            self.files = Files(self.sources, upload.options.get("format") or None, upload.options.get("column", ""))

    def formats(self) -> dict[str, int]:
        """How many files there are of each."""
        if self.files:
            return self.files.formats()
        if self.wiki:
            return {"Wikipedia XML": 1}
        found = Counter[str]()
        for source in self.sources:
            with suppress(InputError):  # reading it reports that
                found[lexicon.detect(source)] += 1
        return dict(found)

    def columns(self) -> spreadsheet.Columns | None:
        """Those of its first table of documents."""
        if self.files and (tables := self.files.by_format["table"]):
            with suppress(InputError):
                return spreadsheet.columns_of(tables[0], self.files.column)
        return None

    def documents(self) -> Iterator[text.Document]:
        def known(name: str) -> text.Document | None:
            row = self.upload.project.documents.filter(name=name).first()
            return replace(row.as_text(), translation="") if row else None

        found = self.files.documents(known) if self.files else self.wiki.documents() if self.wiki else ()
        for document in found:
            if not any(c.isprintable() and not c.isspace() for c in document.text):
                self.report.notes.add(f"The document “{document.id}” has no text, and was left out.")
            elif (
                document.reviewed is not None
                and document.mentions
                and all(m.origin == AUTHOR for m in document.mentions)
            ):
                yield replace(document, mentions=(), annotated=False, reviewed=None)  # the engine suggests these
            else:
                yield document

    def entries(self) -> Iterator[Entry]:
        """After the documents."""
        if reader := self.files or self.wiki:
            yield from reader.entries()
            return
        for source in self.sources:
            earlier, found = self.report.errors.total, dict[Entry, None]()
            with source.reporting():
                found.update((entry, None) for entry in lexicon.read_lexicon(source))
            if len(found) >= self.report.errors.total - earlier:  # or it is no lexicon
                yield from found
