"""The job that finds a corpus's topics and near-duplicates."""

import uuid
from collections import Counter, defaultdict

from annotator.job_kinds import JobKind
from annotator.models import Document, Project
from annotator.services.batching import chunks, in_batches
from annotator.services.jobs import runs
from annotator.services.reading.readers import index_path, readers_for
from edl_core.pipeline.survey import survey


def run_topics(run: runs.Run) -> None:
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
        runs.enqueue(JobKind.QUEUE_ORDER, project)
        run.finish()
