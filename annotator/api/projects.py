"""Projects, their types and their jobs."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request

from annotator.api import shapes
from annotator.api.base import operation, user_of
from annotator.job_kinds import JobKind
from annotator.models import Job, Project, Role
from annotator.serializers import inputs
from annotator.services import access
from annotator.services.imports import archive_projects
from annotator.services.jobs import runs, workers
from annotator.services.maintenance import deletion
from annotator.services.projects import mention_types, projects
from annotator.services.review import dashboard, stats
from edl_core.errors import EdlError


@operation("GET projects/", takes=inputs.Query, gives=shapes.ProjectData, is_list=True)
def list_projects(request: Request, q: str) -> Any:
    """The projects that you are in"""
    return access.projects_of(request.user).filter(name__icontains=q)


@operation("POST projects/", takes=shapes.ProjectData, gives=shapes.ProjectData, status=201)
def create_project(request: Request, **fields: Any) -> Project:
    """Start a project"""
    return projects.create_project(user_of(request), **fields)


@operation("POST archives/", takes=inputs.Archive, gives=shapes.JobData, status=202)
def restore_archive(request: Request, file: Any) -> Job | None:
    """Restore a project archive as a new project"""
    return archive_projects.create_from_archive(user_of(request), file).jobs.filter(kind=JobKind.IMPORT).first()


@operation("GET projects/<int:pk>/", Role.ANNOTATOR, gives=shapes.ProjectData)
def get_project(request: Request, project: Project) -> Project:
    """A project's settings, topics and keyword presets"""
    return project


@operation("PATCH projects/<int:pk>/", takes=shapes.ProjectData, gives=shapes.ProjectData)
def update_project(request: Request, project: Project, **fields: Any) -> Project:
    """Change its settings"""
    if fields.pop("lang", project.lang) != project.lang:
        raise EdlError("A project's language cannot be changed.")
    return projects.update_project(project, **fields)


@operation("DELETE projects/<int:pk>/")
def delete_project(request: Request, project: Project) -> None:
    """Delete it, with all of its work"""
    deletion.delete_project(project)


@operation("GET projects/<int:pk>/at-stake/", gives=OpenApiTypes.OBJECT)
def count_project(request: Request, project: Project) -> dict[str, int]:
    """Count what deleting it would take"""
    return deletion.at_stake(project)


@operation("POST projects/<int:pk>/types/rename/", takes=inputs.Renaming, gives=shapes.ProjectData)
def rename_type(request: Request, project: Project, old: str, new: str) -> Project:
    """Rename a type in every layer, or merge it into another"""
    mention_types.rename(project, old, new)
    return project


@operation("GET projects/<int:pk>/dashboard/", gives=OpenApiTypes.OBJECT)
def get_dashboard(request: Request, project: Project) -> dict[str, Any]:
    """Progress, pace, corrections and agreement

    While `is_stale`, they are being counted again. An agreement of null is undefined.
    """
    return dashboard.figures(stats.summary_of(project)) | {"is_stale": stats.is_stale(project)}


@operation("GET projects/<int:pk>/jobs/", takes=inputs.JobFilter, gives=shapes.JobData, is_list=True)
def list_jobs(request: Request, project: Project, **wanted: str) -> Any:
    """Its jobs, the newest first"""
    return project.jobs.filter(parent=None, **wanted)


@operation("GET jobs/<int:pk>/", gives=shapes.JobData)
def get_job(request: Request, job: Job) -> dict[str, Any]:
    """A job's progress and result

    Poll it until `state` is done, failed or cancelled. `lacks_a_worker` says that nothing can run it just now.
    """
    return {**shapes.JobData(job).data, "lacks_a_worker": job.is_active and workers.lack_a_worker([job.kind])}


@operation("DELETE jobs/<int:pk>/")
def cancel_job(request: Request, job: Job) -> None:
    """Cancel a job"""
    runs.cancel(job)
