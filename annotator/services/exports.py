"""Exports: of the silver corpus, the gold set, one person's work or the model's output, and of the whole project."""

import shutil
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.template.defaultfilters import pluralize
from django.utils.text import slugify

from annotator.models import Document, Export, Job, Project
from annotator.services import archiving, corpus, datacard, jobs, tallies, team
from annotator.services.batching import chunks
from annotator.services.reading import readers_for
from edl_core import formats, text
from edl_core.errors import EdlError
from edl_core.formats import WRITERS, Source
from edl_core.formats.folder import output_zip
from edl_core.formats.standoff import is_complete
from edl_core.pipeline.link import joined

ARCHIVE = "archive"
SILVER, GOLD, MODEL = "(silver)", "(gold)", "(model)"
CHUNK = 100
"""Documents that one worker tags at a time."""
# By the first digits of the text's digest: 80%, 10% and 10%. A near-duplicate goes with its original.
SPLITS = {"train": ("", "cccd"), "dev": ("cccd", "e666"), "test": ("e666", "g")}


def sources(project: Project) -> dict[str, str]:
    named = {SILVER: "The silver corpus", GOLD: "The gold set", MODEL: "The model’s output, unchecked"}
    return named | {name: f"Only the work of {name}" for name in team.people_with_work(project)}


def request_export(project: Project, user: User, format: str, of: str = SILVER, split: bool = False) -> Job:
    if of not in (known := sources(project)):
        raise EdlError(f"Choose what to export from {', '.join(known)}.")
    title = "Project archive" if format == ARCHIVE else f"{known[of]}, as {WRITERS[format].title}{', split' * split}"
    return jobs.enqueue(Job.Kind.EXPORT, project, user, title, format=format, source=of, split=split)


def download_name(export: Export) -> str:
    what = slugify(export.title.partition(", as ")[0].removeprefix("The "))
    return f"{slugify(export.project.name) or 'project'}-{what}-{export.pk}{Path(export.file_name).suffix}"


def chunk_path(part: Job) -> Path:
    assert part.project
    return part.project.folder / "chunks" / str(part.parent_id) / f"{part.pk}.jsonl"


def run_export(run: jobs.Run) -> None:
    project, params = run.project, run.job.params
    export = Export(project=project, format=params["format"], title=run.job.subject[:250])
    if export.format == ARCHIVE:
        export.file_name = f"{uuid.uuid4().hex}.zip"
        export.summary = archiving.write(run, export.path)
    elif params["source"] == MODEL and not run.job.parts.exists():
        ids = list(project.documents.values_list("pk", flat=True))
        if not ids:
            raise EdlError("There are no documents to tag.")
        model = project.live_model.number if project.live_model else None
        parts = [{"documents": [own[0], own[-1]], "model": model} for own in chunks(ids, CHUNK)]
        run.wait_for(Job.Kind.CHUNK, parts, "Tagging the corpus")
        return
    else:
        _write(run, export)
    with run.publishing():
        export.save()
        run.remember(result={"export": export.pk})
        run.finish(f"Exported {export.summary}.")
    shutil.rmtree(project.folder / "chunks" / str(run.job.pk), ignore_errors=True)


def _documents(run: jobs.Run, rows: QuerySet[Document]) -> Iterator[tuple[text.Document, Counter[str]]]:
    """Each with where its sentences came from."""
    project, source = run.project, run.job.params["source"]
    if source == MODEL:
        wanted, paths = set(rows.values_list("name", flat=True)), map(chunk_path, run.job.parts.order_by("pk"))
        parts = ([text.segmented(d) for d in formats.read_documents(Source.open(path))] for path in paths)
        found = joined(parts, readers_for(project))
        return ((d, Counter({f"by {d.annotator}": len(d.sentences)})) for d in found if d.id in wanted)
    read: dict[str, Callable[[QuerySet[Document]], Iterator[corpus.Merged]]] = {
        SILVER: corpus.silver,
        GOLD: corpus.gold,
    }
    return (
        (own.document, own.sources)
        for own in (read[source](rows) if source in read else corpus.of_person(rows, source))
    )


def _write(run: jobs.Run, export: Export) -> None:
    project, writer, is_split = export.project, WRITERS[export.format], run.job.params["split"]
    counts = datacard.Counts()

    def documents(rows: QuerySet[Document], part: str = "") -> Iterator[text.Document]:
        for document, sources in _documents(run, rows):
            run.progress("Writing documents", counts.seen, 0)
            counts.add(document, sources, part, is_written=not writer.needs_complete or is_complete(document))
            yield document

    export.file_name = uuid.uuid4().hex + (writer.extension if writer.extension and not is_split else ".zip")
    if not export.file_name.endswith(".zip"):
        export.notes = formats.write_documents(documents(project.documents.all()), export.path, export.format)
        export.card = _card(run, export, counts)
        return
    lots = project.documents.alias(lot=Coalesce("duplicate_of__digest", "digest"))
    parts = (
        {part: lots.filter(lot__gte=low, lot__lt=high) for part, (low, high) in SPLITS.items()}
        if is_split
        else {"": lots}
    )
    with output_zip(export.path) as archive:
        for part, rows in parts.items():
            notes = formats.write_into(archive, documents(rows, part), part, export.format)
            export.notes += [f"{part}: {note}" if part else note for note in notes]
        export.card = _card(run, export, counts)
        archive.writestr("DATACARD.md", export.card)


def _card(run: jobs.Run, export: Export, counts: datacard.Counts) -> str:
    """Or an error, if nothing was written."""
    if not counts.written["document"]:
        export.path.unlink(missing_ok=True)
        raise EdlError(
            f"{WRITERS[export.format].title} holds only documents in which every sentence is done or skipped, and "
            "there are none yet. Finish one, or export as JSONL or CoNLL."
            if counts.seen
            else "No sentence of that is marked done yet, so there is nothing to export."
        )
    export.summary = ", ".join(
        f"{counts.written[n]:,} {n}{pluralize(counts.written[n])}" for n in ("document", "sentence", "name")
    )
    export.notes = export.notes[:10_000]
    return datacard.card(export, counts, tallies.refresh(run), is_silver=run.job.params["source"] == SILVER)
