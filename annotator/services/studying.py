"""The jobs that read a whole corpus: for its glossary, and then for its topics and near-duplicates."""

import uuid
from collections import Counter, defaultdict
from collections.abc import Iterable

from annotator.models import Document, Job, Project, Upload
from annotator.services import fingerprints, jobs, knowledge, training, upkeep
from annotator.services.batching import chunks, in_batches
from annotator.services.reading import glossary_of, index_path, readers_for
from annotator.services.visibility import Visibility
from edl_core import reading
from edl_core.formats import Entry
from edl_core.pipeline.survey import survey

FIRST_DOCUMENTS = 8


def run_study(run: jobs.Run) -> None:
    project = run.project
    ids = project.documents.values_list("pk", flat=True)
    # An import that is under way asks again when it ends.
    if (last := ids.last()) is None or project.jobs.filter(kind=Job.Kind.IMPORT, state__in=Job.ACTIVE).exists():
        return
    # A new project's first documents get a glossary of their own, so that work can start at once.
    first = [] if glossary_of(project) else ids[FIRST_DOCUMENTS - 1 : FIRST_DOCUMENTS]
    for through in dict.fromkeys([*first, last]):
        _study(run, through)
    fingerprints.catch_up(project)  # or the first search after an import would wait for it
    with run.publishing():
        jobs.enqueue(Job.Kind.SURVEY, project)
        # Imported work is learned from only now, since its glosses are part of the evidence.
        trained_at = project.models.values_list("created_at", flat=True).first() or project.created_at
        if project.uploads.filter(use=Upload.Use.LAYER, kind=Upload.Kind.DOCUMENTS, created_at__gt=trained_at).exists():
            training.retrain_if_due(run.project)
        run.finish()


def _study(run: jobs.Run, last: int) -> None:
    project, name = run.project, f"{uuid.uuid4().hex}.sqlite3"

    def entries(lang: str) -> Iterable[Entry]:
        rows = Visibility(project).lexicon_entries().order_by("pk").values_list("word", "gloss", "type")
        return (Entry(*row) for row in rows) if lang == project.lang else ()

    documents = (document.as_text() for document in in_batches(project.documents.filter(pk__lte=last)))
    reading.study(documents, entries, knowledge.kb_for(project, run.progress), index_path(project, name), run.progress)
    with run.publishing():
        Project.objects.filter(pk=project.pk).update(glossary=name, glossed_through=last)
        upkeep.learned_something(project)


def run_survey(run: jobs.Run) -> None:
    project, name = run.project, f"{uuid.uuid4().hex}.sqlite3"
    documents = ((row.pk, row.as_text()) for row in in_batches(project.documents.all()))
    found = survey(documents, readers_for(project), index_path(project, name), run.progress)
    changed: defaultdict[tuple[int | None, int | None], list[int]] = defaultdict(list)
    for pk, *held in project.documents.values_list("pk", "topic", "duplicate_of"):
        if held != [*(now := (found.topics.get(pk), found.originals.get(pk)))]:
            changed[now].append(pk)
    for batch in chunks(((*now, ids) for now, own in changed.items() for ids in chunks(own)), 10):
        with run.publishing():
            for topic, original, ids in batch:
                first = project.documents.filter(pk=original).first() if original else None  # it may have been deleted
                Document.objects.filter(pk__in=ids).update(topic=topic, duplicate_of=first)
    sizes = Counter(found.topics.values())
    with run.publishing():
        Project.objects.filter(pk=project.pk).update(
            survey=name, topics=[[own, sizes[i]] for i, own in enumerate(found.labels)]
        )
        jobs.enqueue(Job.Kind.RANK, project)
        run.finish()
