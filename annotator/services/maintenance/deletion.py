"""Deleting an upload or a project. Only the work that the lead was warned of goes with it."""

from django.contrib.auth.models import User

from annotator.job_kinds import JobKind
from annotator.models import Edit, Job, Project, Upload
from annotator.services import locks
from annotator.services.imports import holdings, uploads
from annotator.services.jobs import runs
from annotator.services.maintenance import stakes
from annotator.services.maintenance.stakes import AtStake, UploadStake
from edl_core.errors import EdlError


class NewWork(EdlError):
    """Somebody has worked on what was to be deleted, since the lead was shown what would go."""


def _stake_of(upload: Upload) -> UploadStake:
    """Other uploads that are about to be deleted do not count as holding anything."""
    return UploadStake(upload, also_gone=uploads.being_deleted(upload.project))


def at_stake(row: Project | Upload) -> AtStake:
    if isinstance(row, Upload):
        return stakes.count_upload(_stake_of(row))
    return stakes.count_project(row)


def refuse_new_work(stake: UploadStake, last_edit: int) -> None:
    edited = stakes.edited(stake.layers_on_documents(), stake.upload.project_id, after=last_edit)
    if layer := edited.select_related("document").first():
        person = "An adjudicator" if layer.is_adjudicated else layer.name
        raise NewWork(f"{person} has worked on “{layer.document}” meanwhile.")


def delete_upload(upload: Upload, user: User, last_edit: int | None = None) -> None:
    """`last_edit` is from `stakes.last_edit`, when the lead was shown what would go. By default that is now."""
    with locks.changing(upload.project_id):
        uploads.read_again(upload)
        if last_edit is None:
            last_edit = stakes.last_edit(upload.project_id)
        refuse_new_work(_stake_of(upload), last_edit)
        for job in uploads.jobs_of(upload):
            runs.cancel(job)
        if not upload.is_imported and not holdings.holds_anything(upload):
            upload.delete()
        elif upload.pk not in uploads.being_deleted(upload.project):
            runs.enqueue(
                JobKind.DELETE, upload.project, user, subject=upload.name, upload=upload.pk, last_edit=last_edit
            )


def delete_project(project: Project, last_edit: int | None = None) -> None:
    """It is out of everybody's sight at once. Its rows go in the background, and the cleanup removes its files."""
    with locks.changing(project.pk):
        edits = Edit.objects.filter(layer__project=project)
        if last_edit is not None and edits.filter(pk__gt=last_edit).exists():
            raise NewWork("Somebody has worked in the project meanwhile.")
        project.jobs.filter(state__in=Job.ACTIVE).update(state=Job.State.CANCELLED, token=None)
        project.memberships.all().delete()
        project.invitations.all().delete()
        runs.enqueue(JobKind.DELETE, project=None, project_id=project.pk)
