"""A project's types of name, and their keys in the room."""

from collections.abc import Iterable, Mapping

import regex
from django.db import transaction

from annotator.models import Project, Suggestions
from annotator.services import layers, training, upkeep
from edl_core.errors import EdlError
from edl_core.reading.notes import DESIGNATORS

MAX_TYPES = 30
KEYS = "1234567890BCIOPTYZ"
"""Those that the room uses for nothing else."""


def checked(types: Iterable[str]) -> list[str]:
    own = list(dict.fromkeys(types))
    if not 0 < len(own) <= MAX_TYPES or not all(
        regex.fullmatch(r"[^\s\p{C}]{1,30}(?<!\.NOM|\.NAM)", type) for type in own
    ):
        raise EdlError(f"A project has from 1 to {MAX_TYPES} types, each one short word, such as PER or ORG.")
    return own


def check_keys(keys: Mapping[str, str]) -> None:
    chosen = [key for key in keys.values() if key]
    if len(set(chosen)) < len(chosen) or not set(chosen) <= set(KEYS):
        raise EdlError(f"Give each type a key of its own, from {' '.join(KEYS)}.")


def add(project: Project, wanted: Iterable[str]) -> list[str]:
    """Returns those that were new."""
    new = sorted(set(wanted) - {"", *project.types})
    if new:
        Project.objects.filter(pk=project.pk).update(types=checked([*project.types, *new]))
    return new


@transaction.atomic
def rename(project: Project, old: str, new: str) -> None:
    """In every layer. If the project has the new type already, the two are merged."""
    project.refresh_from_db(from_queryset=Project.objects.select_for_update())
    if old not in project.types:
        raise EdlError(f"This project has no type {old}.")
    if old == new:
        return
    keys, is_merge = project.keys, new in project.types
    project.types = checked(
        [own for own in project.types if own != old]
        if is_merge
        else [new if own == old else own for own in project.types]
    )
    project.chosen_keys = {own: keys.get(own, keys[old]) for own in project.types}
    project.renamed = {former: new if now == old else now for former, now in project.renamed.items()} | {old: new}
    project.notes_revision += 1
    project.save(update_fields=["types", "chosen_keys", "renamed", "notes_revision"])
    layers.mark_changed(project.layers.filter(pk__in=project.mentions.filter(type=old).values("layer")))
    for rows in (project.mentions, project.clusters, project.added):
        rows.filter(type=old).update(type=new)
    project.notes.filter(kind__in=DESIGNATORS, value=old).update(value=new)
    project.findings.all().delete()
    Suggestions.objects.filter(document__project=project).delete()
    upkeep.learned_something(project)
    training.retrain_if_due(project)
