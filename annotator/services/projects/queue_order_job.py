"""The job that gives each document its place in the queue."""

from collections import defaultdict

from annotator.job_kinds import JobKind
from annotator.models import Document, Project
from annotator.services.batching import chunks
from annotator.services.jobs import runs
from annotator.services.projects.document_search import ranked
from annotator.services.schedule import prefetch, queue

MAX_RELEVANT = 20_000
"""The most documents that the project's keywords move up the queue."""
RELEVANCE_DECIMALS = 2
"""Rounding leaves few different values, and the documents that share one are updated together."""


def run_queue_order(run: runs.Run) -> None:
    """It runs after the project's settings or its documents have changed."""
    project = run.project
    relevance = _relevance_by_document(project)
    rows = list(project.documents.values_list("pk", "relevance"))
    done = 0
    for batch in chunks(rows):
        run.progress("Ordering the queue", done, len(rows))
        stored = dict(batch)
        with run.publishing():
            _update_relevance(stored, relevance)
            queue.reorder(project, Document.objects.filter(pk__in=stored))
        done += len(batch)
    prefetch.ask(project, JobKind.SUGGEST)


def _relevance_by_document(project: Project) -> dict[int, float]:
    """How well each matches the project's keywords, as a share of the best one's score."""
    scores = ranked(project, project.keywords, limit=MAX_RELEVANT)
    if not scores:
        return {}
    _, best_score = scores[0]
    return {pk: round(score / best_score, RELEVANCE_DECIMALS) for pk, score in scores if score > 0}


def _update_relevance(stored: dict[int, float], relevance: dict[int, float]) -> None:
    changed_by_value = defaultdict(list)
    for pk, stored_value in stored.items():
        value = relevance.get(pk, 0.0)
        if value != stored_value:
            changed_by_value[value].append(pk)
    for value, ids in changed_by_value.items():
        Document.objects.filter(pk__in=ids).update(relevance=value)
