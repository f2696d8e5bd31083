"""The job that finds a corpus's topics and near-duplicates."""

from collections import Counter, defaultdict
from typing import NamedTuple

from annotator.job_kinds import JobKind
from annotator.models import Document, Project
from annotator.services.batching import chunks, in_batches
from annotator.services.jobs import runs
from annotator.services.reading.readers import index_path, new_index_name, readers_for
from edl_core.pipeline.topics import CorpusTopics, index_topics

UPDATES_PER_TRANSACTION = 10


class _Grouping(NamedTuple):
    topic: int | None
    original_id: int | None
    """The earlier document that this one is a near-duplicate of."""


def run_topics(run: runs.Run) -> None:
    project = run.project
    index_name = new_index_name()
    documents = ((row.pk, row.as_text()) for row in in_batches(project.documents.all()))
    result = index_topics(documents, readers_for(project), index_path(project, index_name), run.progress)
    _save_groupings(run, project, _changed_groupings(project, result))
    sizes = Counter(result.topics.values())
    topics = [[label, sizes[topic]] for topic, label in enumerate(result.labels)]
    with run.publishing():
        Project.objects.filter(pk=project.pk).update(survey=index_name, topics=topics)
        runs.enqueue(JobKind.QUEUE_ORDER, project)
        run.finish()


def _changed_groupings(project: Project, result: CorpusTopics) -> dict[_Grouping, list[int]]:
    """The ids of the documents whose grouping is not the stored one, by their new grouping."""
    changed = defaultdict(list)
    for pk, stored_topic, stored_original_id in project.documents.values_list("pk", "topic", "duplicate_of"):
        grouping = _Grouping(topic=result.topics.get(pk), original_id=result.originals.get(pk))
        if grouping != (stored_topic, stored_original_id):
            changed[grouping].append(pk)
    return changed


def _save_groupings(run: runs.Run, project: Project, ids_by_grouping: dict[_Grouping, list[int]]) -> None:
    updates = []
    for grouping, ids in ids_by_grouping.items():
        updates += [(grouping, chunk) for chunk in chunks(ids)]
    for batch in chunks(updates, UPDATES_PER_TRANSACTION):
        with run.publishing():
            for grouping, ids in batch:
                original = None
                if grouping.original_id:
                    original = project.documents.filter(pk=grouping.original_id).first()  # it may have been deleted
                Document.objects.filter(pk__in=ids).update(topic=grouping.topic, duplicate_of=original)
