"""What writers announce. Each event sees to everything that follows from it, so that no writer has to remember.

Call them inside the transaction that made the change. The edit path alone does its own, to keep a save quick.
"""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotator.job_kinds import JobKind
from annotator.models import Document, Layer, Project
from annotator.services.jobs import runs
from annotator.services.schedule import queue, retraining


def layers_changed(layers: QuerySet[Layer]) -> None:
    """What these layers hold has changed, and not by an edit. Open rooms fetch them again, and they are recounted."""
    _mark_uncounted(Document.objects.filter(pk__in=layers.values("document")))
    layers.update(revision=F("revision") + 1)


def documents_changed(project: Project, ids: queue.Ids) -> None:
    """These documents have gained, lost or finished a layer, or are wanted by other people than before."""
    has_counts = Q(tally__isnull=False) | Exists(Layer.objects.filter(document=OuterRef("pk")))
    _mark_uncounted(Document.objects.filter(has_counts, pk__in=ids))
    queue.recount(project, ids)


def aids_changed(project: Project) -> None:
    """Something that suggestions are made from has changed: labels, notes, types, the KB, the glossary or the model."""
    Project.objects.filter(pk=project.pk).update(suggestions_version=F("suggestions_version") + 1)
    runs.enqueue(JobKind.SUGGEST, project)


def corpus_changed(project: Project) -> None:
    """What a model would learn from has changed, so a new one is trained."""
    aids_changed(project)
    retraining.retrain_if_due(project)


def _mark_uncounted(documents: QuerySet[Document]) -> None:
    documents.update(uncounted_edits=F("uncounted_edits") + 1)
