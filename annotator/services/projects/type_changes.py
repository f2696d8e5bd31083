"""Renames, merges, adds and removes several of a project's types in one step."""

from typing import NamedTuple

from annotator.models import Project
from annotator.services import locks
from annotator.services.projects import mention_types, projects
from edl_core.errors import EdlError


class TypeRow(NamedTuple):
    old: str
    """The type's name when the page was opened. It is empty in the row for a new type."""
    new: str
    """An empty name removes the type."""
    key: str


class TypesHaveChanged(EdlError):
    """Somebody has changed the project's types since the page was opened."""


def change_types(project: Project, rows: list[TypeRow]) -> None:
    kept = [row for row in rows if row.new]
    changed = [row for row in kept if row.old != row.new]
    unchanged = [row for row in kept if row.old == row.new]
    renames = {row.old: row.new for row in changed if row.old}
    if renames.keys() & renames.values():
        raise EdlError("Rename one of those types at a time, since a new name is also an old one.")
    # When a type is merged into another, the key of the one that stays wins.
    keys = {row.new: row.key for row in [*changed, *unchanged]}

    with locks.changing(project.pk):
        project.refresh_from_db()
        if {row.old for row in rows if row.old} != set(project.types):
            raise TypesHaveChanged("The types have changed meanwhile. Look again.")
        for old, new in renames.items():
            mention_types.rename(project, old, new)
        projects.update_project(project, types=[row.new for row in kept], chosen_keys=keys)
