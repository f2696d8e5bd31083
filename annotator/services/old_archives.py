"""Gives a project that was restored from an archive of format 1 what migrations give one in an upgraded database."""

from collections.abc import Iterator
from importlib import import_module

from django.apps import apps

from annotator.models import Edit, Project, Proposal
from annotator.services import imported_ids
from edl_core.reading.notes import DESIGNATORS

_LINK_IN_PROPOSED_NAME = 4


def upgrade(project: Project) -> None:
    """Call it under the project's lock. It may add to `project.types`, which the caller saves."""
    import_module("annotator.migrations.0006_record_holdings").record_holdings_of(apps, project.pk)
    imported_ids.record(project, _stored_links(project))
    _repair_types(project)


def _stored_links(project: Project) -> Iterator[str]:
    yield from project.mentions.values_list("link", flat=True).distinct()
    for source, target in project.relinks.values_list("source", "target"):
        yield from (source, target)
    for names in Proposal.objects.filter(document__project=project).values_list("names", flat=True).iterator():
        yield from (name[_LINK_IN_PROPOSED_NAME] for name in names)
    for changes in Edit.objects.filter(layer__project=project).values_list("changes", flat=True).iterator():
        for change in changes:
            values = (change.get("before"), change.get("after"))
            yield from (value.get("link") or "" for value in values if isinstance(value, dict))


def _repair_types(project: Project) -> None:
    """A type that was renamed gets its new name. One that was removed while names had it comes back."""
    for former in project.renamed.keys() - set(project.types):
        current = project.current_type(former)
        for rows in (project.mentions, project.clusters, project.added):
            rows.filter(type=former).update(type=current)
        project.notes.filter(kind__in=DESIGNATORS, value=former).update(value=current)
    removed = project.mentions.exclude(type__in=project.types).order_by("type")
    project.types += removed.values_list("type", flat=True).distinct()
