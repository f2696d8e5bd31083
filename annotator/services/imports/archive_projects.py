"""Starts a project from an archive."""

from typing import Any

from django.contrib.auth.models import User
from django.core.files import File

from annotator.models import Project, Upload
from annotator.services import locks
from annotator.services.imports import archive_format, uploads
from annotator.services.projects.projects import check, check_may_start, create_project


def create_from_archive(user: User, file: File) -> Project:
    """A file that is not a whole archive is refused before anything is made. A job then restores the rest."""
    check_may_start(user)
    with archive_format.opened(file, file.name or "upload") as archive:
        archive.check_whole()
        take_settings(described := Project(), archive)
    project = create_project(user, described.lang, name=described.name)
    try:
        uploads.receive(project, user, Upload.Kind.ARCHIVE, [file])
    except BaseException:
        with locks.changing(project.pk):
            project.delete()
        raise
    return project


def take_settings(project: Project, archive: archive_format.Archive) -> None:
    """They are checked, and not saved."""
    vars(project).update(archive.settings)
    project.renamed, project.presets = _strings(project.renamed), _strings(project.presets)
    project.type_renames = [[str(old), str(new)] for old, new in project.type_renames]
    project.clean_fields(exclude=[field.name for field in project._meta.fields if not getattr(project, field.attname)])
    check(project)


def _strings(given: dict[str, Any]) -> dict[str, str]:
    return {name: str(value) for name, value in given.items()}
