"""Events."""

from collections.abc import Iterable

from django.db.models import F, QuerySet

from annotator.job_kinds import JobKind
from annotator.models import Document, Layer, Project
from annotator.services.jobs import runs


def touch(documents: Iterable[int] | QuerySet) -> None:
    """Have them tallied again. It comes before any change to their layers, since it is also the lock on those."""
    Document.objects.filter(pk__in=documents).update(changes=F("changes") + 1)


def layers_changed(layers: QuerySet[Layer]) -> None:
    """For a change to many layers that is not an edit. Open rooms then fetch them again."""
    touch(layers.values("document"))
    layers.update(revision=F("revision") + 1)


def aids_changed(project: Project) -> None:
    """Every suggestion so far is now out of date."""
    Project.objects.filter(pk=project.pk).update(knowledge=F("knowledge") + 1)
    runs.enqueue(JobKind.SUGGEST, project)
