"""The job that reads a whole corpus, and writes its glossary."""

import uuid
from collections.abc import Iterable

from annotator.job_kinds import JobKind
from annotator.models import Job, Project, Upload
from annotator.services.batching import in_batches
from annotator.services.jobs import runs
from annotator.services.kb import knowledge_bases
from annotator.services.reading.readers import glossary_of, index_path
from annotator.services.schedule import changes
from annotator.services.visibility import fingerprints
from annotator.services.visibility.visibility import Visibility
from edl_core import reading
from edl_core.formats import Entry

FIRST_DOCUMENTS = 8


def run_glossary(run: runs.Run) -> None:
    project = run.project
    ids = project.documents.values_list("pk", flat=True)
    # An import that is under way asks again when it ends.
    if (last := ids.last()) is None or project.jobs.filter(kind=JobKind.IMPORT, state__in=Job.ACTIVE).exists():
        return
    # A new project's first documents get a glossary of their own, so that work can start at once.
    first = [] if glossary_of(project) else ids[FIRST_DOCUMENTS - 1 : FIRST_DOCUMENTS]
    for through in dict.fromkeys([*first, last]):
        _study(run, through)
    fingerprints.catch_up(project)  # or the first search after an import would wait for it
    with run.publishing():
        runs.enqueue(JobKind.TOPICS, project)
        # Imported work is learned from only now, since its glosses are part of the evidence.
        trained_at = project.models.values_list("created_at", flat=True).first() or project.created_at
        if project.uploads.filter(use=Upload.Use.LAYER, kind=Upload.Kind.DOCUMENTS, created_at__gt=trained_at).exists():
            changes.corpus_changed(run.project)
        run.finish()


def _study(run: runs.Run, last: int) -> None:
    project, name = run.project, f"{uuid.uuid4().hex}.sqlite3"

    def entries(lang: str) -> Iterable[Entry]:
        rows = Visibility(project).lexicon_entries().order_by("pk").values_list("word", "gloss", "type")
        return (Entry(*row) for row in rows) if lang == project.lang else ()

    documents = (document.as_text() for document in in_batches(project.documents.filter(pk__lte=last)))
    reading.study(
        documents, entries, knowledge_bases.kb_for(project, run.progress), index_path(project, name), run.progress
    )
    with run.publishing():
        Project.objects.filter(pk=project.pk).update(glossary=name, glossed_through=last)
        changes.aids_changed(project)
