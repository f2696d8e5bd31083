"""The job that reads an upload through once, and says what it holds before anything is saved."""

from collections import Counter
from itertools import islice
from typing import Any

from annotator.models import Upload
from annotator.services.batching import chunks
from annotator.services.imports import uploads
from annotator.services.imports.previews import digest_of
from annotator.services.imports.upload_reader import UploadReader
from annotator.services.jobs import runs
from edl_core import text

ROWS = 5
_MAX_SAMPLED = 2000


def run_preview(run: runs.Run) -> None:
    preview_of(run, uploads.upload_of(run))


def preview_of(run: runs.Run, upload: Upload) -> dict[str, Any]:
    if upload.preview is not None:
        return dict(upload.preview)
    run.progress("Reading", 0, 0)
    contents, counts, types, people = UploadReader(upload, run.progress), Counter[str](), Counter[str](), set[str]()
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
    entries = dict.fromkeys(contents.entries())
    there = [
        own
        for chunk in chunks(digests)
        for own in upload.project.documents.filter(digest__in=chunk).values_list("pk", flat=True)
    ]
    # A second annotation of texts that the uploader already has a layer on is most likely somebody else's.
    own = upload.project.layers.filter(name=upload.author, document__in=there[:900]).exclude(
        upload__digest=upload.digest
    )
    columns = contents.columns()
    upload.preview = {
        "formats": contents.formats(),
        "legacy_encodings": sorted(contents.report.legacy_encodings),
        "documents": len(seen),
        "names": counts["names"],
        "entries": len(entries),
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
        "first_entries": list(islice((entry for entry in entries if text.is_word(entry.word)), ROWS)),
        "errors": contents.report.errors.total,
        "problems": contents.report.listed(),
    }
    with run.publishing():
        upload.save(update_fields=["preview"])
    return dict(upload.preview)
