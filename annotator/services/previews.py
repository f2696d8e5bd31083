"""Reads an upload through once, and says what it holds before anything is saved."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, TypeVar

from annotator.models import Upload
from annotator.services import jobs, knowledge, labels, uploads
from edl_core import text
from edl_core.errors import InputError
from edl_core.formats import Entry, Files, Report, Source, lexicon, spreadsheet
from edl_core.pipeline.silver import Silver, is_wikipedia
from edl_core.progress import Progress
from edl_core.text.markup import AUTHOR

T = TypeVar("T")
ROWS = 5
_MAX_SAMPLED = 2000


def digest_of(document: text.Document) -> str:
    return hashlib.sha256(document.text.encode()).hexdigest()


class Contents:
    """An upload's documents and lexicon entries. What cannot be read goes to the `report`."""

    def __init__(self, upload: Upload, progress: Progress) -> None:
        self.upload, self.report = upload, Report()
        self.sources = uploads.sources_of(upload, self.report, progress)
        self.wiki = self.files = None
        if upload.kind == Upload.Kind.LEXICON:
            return
        if len(self.sources) == 1 and is_wikipedia(self.sources[0]):
            self.wiki = Silver(self.sources[0], knowledge.kb_for(upload.project, progress))
        else:
            self.files = Files(self.sources, upload.options.get("format") or None, upload.options.get("column", ""))

    def formats(self) -> dict[str, int]:
        if self.files or self.wiki:
            return self.files.formats() if self.files else {"Wikipedia XML": 1}
        return dict(
            Counter(
                found
                for source in self.sources
                for found in self.tried(source, lambda own: [lexicon.detect(own)], quiet=True)
            )
        )

    def tried(self, source: Source, read: Callable[[Source], Iterable[T]], quiet: bool = False) -> Iterator[T]:
        try:
            yield from read(source)
        except InputError as error:
            if not quiet:
                self.report.errors.add(str(error))

    def documents(self) -> Iterator[text.Document]:
        def known(name: str) -> text.Document | None:
            row = self.upload.project.documents.filter(name=name).first()
            return row.as_text() if row else None

        for document in self.wiki.documents() if self.wiki else self.files.documents(known) if self.files else ():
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
        if self.files or self.wiki:
            yield from self.files.entries() if self.files else self.wiki.entries() if self.wiki else ()
        for source in self.sources if self.upload.kind == Upload.Kind.LEXICON else ():
            earlier = self.report.errors.total
            found = list(dict.fromkeys(self.tried(source, lexicon.read_lexicon)))
            yield from found if len(found) >= self.report.errors.total - earlier else ()  # or it is no lexicon


def run_preview(run: jobs.Run) -> None:
    preview_of(run, uploads.upload_of(run))


def preview_of(run: jobs.Run, upload: Upload) -> dict[str, Any]:
    if upload.preview is not None:
        return dict(upload.preview)
    run.progress("Reading", 0, 0)
    contents, counts, types, people = Contents(upload, run.progress), Counter[str](), Counter[str](), set[str]()
    rows, seen, digests = list[object](), set[int](), list[str]()
    for document in islice(contents.documents(), 300) if contents.wiki else contents.documents():
        run.progress("Reading documents", len(seen), 0)
        seen.add(hash((document.id, document.text)))
        counts.update(names=len(document.mentions), reviewed=bool(document.mentions or document.reviewed))
        types.update(mention.type for mention in document.mentions)
        people.update([document.annotator] if document.annotator and len(people) < 100 else [])
        digests += [digest_of(document)] if len(digests) < _MAX_SAMPLED else []
        if len(rows) < ROWS:
            start = document.sentences[0].start if document.sentences else 0
            names = [[document.surface(m)[:60], m.type] for m in document.mentions[:4]]
            rows.append({"id": document.id, "text": document.text[start : start + 200], "names": names})
    entries: list[Entry] = []
    for counts["entries"], entry in enumerate(contents.entries(), start=1):
        entries += [entry] if len(entries) < ROWS and text.is_word(entry.word) else []
    there = [
        own
        for chunk in labels.chunks(digests)
        for own in upload.project.documents.filter(digest__in=chunk).values_list("pk", flat=True)
    ]
    # A second annotation of texts that the uploader already has a layer on is most likely somebody else's.
    own = upload.project.layers.filter(name=upload.author, document__in=there[:900]).exclude(
        upload__digest=upload.digest
    )
    tables = contents.files.by_format.get("table", []) if contents.files else []
    columns = (
        next(
            contents.tried(
                tables[0], lambda own: [spreadsheet.columns_of(own, upload.options.get("column", ""))], True
            ),
            None,
        )
        if tables
        else None
    )
    upload.preview = {
        "formats": contents.formats(),
        "documents": len(seen),
        "names": counts["names"],
        "entries": counts["entries"],
        # A file in which nothing at all is marked has not been annotated, whatever its format says.
        "is_annotated": bool(counts["reviewed"]),
        "is_wikipedia": bool(contents.wiki),
        "already_there": len(there),
        "has_own_layers": own.filter(reviews__isnull=False).exists(),
        "types": dict(types.most_common(200)),
        "people": sorted(people),
        "columns": columns.names[:200] if columns else [],
        "column": columns.text + 1 if columns else None,
        "rows": rows,
        "first_entries": entries,
        "errors": contents.report.errors.total,
        "problems": jobs.listed(contents.report),
    }
    with run.publishing():
        upload.save(update_fields=["preview"])
    return dict(upload.preview)


def type_map(upload: Upload) -> dict[str, str]:
    """What each type in the files becomes; empty for no name. One that the project lacks is added, unless borrowed."""
    project, chosen = upload.project, upload.options.get("types", {})
    is_borrowed = upload.use == Upload.Use.BORROW or (upload.preview or {}).get("is_wikipedia")
    usual = {
        type: text.map_type(project.current_type(type), project.types)
        for type in (upload.preview or {}).get("types", ())
    }
    return {type: chosen.get(type, own or ("" if is_borrowed else type)) for type, own in usual.items()}


def person_for(upload: Upload) -> str:
    """Whose work the annotations are, where the files do not say."""
    is_another = (upload.preview or {}).get("has_own_layers")
    return upload.person or (upload.name.partition(".")[0] if is_another else upload.author)
