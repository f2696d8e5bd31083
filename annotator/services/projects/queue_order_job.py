"""The job that gives each document its place in the queue."""

from annotator.job_kinds import JobKind
from annotator.models import Document
from annotator.services.batching import chunks
from annotator.services.jobs import runs
from annotator.services.projects.document_search import MAX_RANKED, ranked
from annotator.services.schedule import prefetch, queue


def run_queue_order(run: runs.Run) -> None:
    """Give each document its place in the queue, after the project's settings or its documents have changed."""
    project = run.project
    found = ranked(project, project.keywords, 10 * MAX_RANKED)
    relevance = {pk: round(score / found[0][1], 2) for pk, score in found if score > 0}
    rows = list(project.documents.values_list("pk", "relevance"))
    for done, batch in enumerate(chunks(rows)):
        run.progress("Ordering the queue", 900 * done, len(rows))
        with run.publishing():
            changed = {pk: relevance.get(pk, 0.0) for pk, held in batch if held != relevance.get(pk, 0.0)}
            for value in set(changed.values()):
                Document.objects.filter(pk__in=[pk for pk in changed if changed[pk] == value]).update(relevance=value)
            queue.reorder(project, Document.objects.filter(pk__in=[pk for pk, _ in batch]))
    prefetch.ask(project, JobKind.SUGGEST)
