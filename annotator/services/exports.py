"""Exports of the silver corpus."""

import uuid
from collections import Counter
from collections.abc import Iterator

from django.contrib.auth.models import User
from django.template.defaultfilters import pluralize
from django.utils.text import slugify

from annotator.models import Export, Job, Project
from annotator.services import corpus, jobs
from edl_core import formats, text
from edl_core.errors import EdlError
from edl_core.formats import tac

EXTENSIONS = {"jsonl": ".jsonl", "conll": ".conll", "tac": ".tab"}


def request_export(project: Project, user: User, format: str) -> Job:
    return jobs.enqueue(Job.Kind.EXPORT, project, user, Export.Format(format).label, format=format)


def download_name(export: Export) -> str:
    return f"{slugify(export.project.name) or 'corpus'}-{export.pk}{EXTENSIONS[export.format]}"


def run_export(run: jobs.Run) -> None:
    project, format = run.project, run.job.params["format"]
    counts: Counter[str] = Counter()

    def documents() -> Iterator[text.Document]:
        for done, (document, _) in enumerate(corpus.silver(project)):
            run.progress("Writing documents", done, 0)
            counts["seen"] += 1
            if format != "tac" or tac.is_complete(document):
                sentences = sum(document.is_reviewed(s.start, s.end) for s in document.sentences)
                counts.update(document=1, sentence=sentences, name=len(document.mentions))
            yield document

    export = Export(project=project, format=format, file_name=uuid.uuid4().hex + EXTENSIONS[format])
    export.notes = formats.write_documents(documents(), export.path, format)
    if not counts["document"]:
        export.path.unlink()
        raise EdlError(
            "TAC tab holds only documents in which every sentence is done or skipped, and there are none yet. "
            "Finish one, or export as JSONL or CoNLL."
            if counts["seen"]
            else "No sentence is marked done yet, so there is nothing to export."
        )
    export.summary = ", ".join(f"{counts[n]:,} {n}{pluralize(counts[n])}" for n in ("document", "sentence", "name"))
    with run.publishing():
        export.save()
        run.finish(f"Exported {export.summary}.")
