"""Deleting an upload or a project, and counting beforehand the work that would go with it."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from annotator.models import Document, Job, Layer, LexiconEntry, Mention, Project, Review, Summary, Upload
from annotator.services import jobs, layers, queue, training, upkeep, uploads
from annotator.services.batching import chunks

BATCH = 100


def _at_stake(documents: QuerySet[Document], own: QuerySet[Layer], entries: QuerySet[LexiconEntry]) -> dict[str, int]:
    done = Review.objects.filter(layer__in=own, status=Review.Status.DONE)
    return {
        "documents": documents.count(),
        "people": done.values("layer__name").distinct().count(),
        "sentences": done.count(),
        "names": Mention.objects.filter(layer__in=own).count(),
        "glosses": entries.count(),
    }


def _layers_of(upload: Upload) -> QuerySet[Layer]:
    return upload.project.layers.filter(Q(upload=upload) | Q(document__upload=upload))


def at_stake(row: Project | Upload) -> dict[str, int]:
    if isinstance(row, Upload):
        return _at_stake(row.documents.all(), _layers_of(row), row.entries.all())
    return _at_stake(row.documents.all(), row.layers.all(), LexiconEntry.objects.filter(upload__project=row))


@transaction.atomic
def delete_upload(upload: Upload, user: User) -> None:
    for job in uploads.jobs_of(upload):
        jobs.cancel(job)
    if upload.is_imported or any(at_stake(upload).values()):
        jobs.enqueue(Job.Kind.DELETE, upload.project, user, upload.name, upload=upload.pk)
    else:
        upload.delete()


@transaction.atomic
def delete_project(project: Project) -> None:
    """It is out of everybody's sight at once. Its rows go in the background, and housekeeping removes its files."""
    project.jobs.filter(state__in=Job.ACTIVE).update(state=Job.State.CANCELLED, token=None)
    for rows in (project.memberships, project.invitations):
        rows.all().delete()
    jobs.enqueue(Job.Kind.DELETE, None, doomed=project.pk)


def _delete(run: jobs.Run, documents: QuerySet[Document]) -> None:
    ids = list(documents.values_list("pk", flat=True))
    for done, chunk in enumerate(chunks(ids, BATCH)):
        run.progress("Deleting documents", BATCH * done, len(ids))
        with run.publishing():
            Document.objects.filter(pk__in=chunk).delete()


def run_delete(run: jobs.Run) -> None:
    if doomed := run.job.params.get("doomed"):
        _delete(run, Document.objects.filter(project=doomed))
        with run.publishing():
            Project.objects.filter(pk=doomed).delete()
        return
    project, upload = run.project, uploads.upload_of(run)
    _delete(run, upload.documents.all())
    for ids in chunks(list(upload.layers.values_list("document", flat=True)), BATCH):
        with run.publishing():
            layers.touch(ids)
            upload.layers.filter(document__in=ids).delete()
            if upload.use == Upload.Use.GOLD:
                Document.objects.filter(pk__in=ids).update(is_gold=False)
            queue.recount(project, ids)
    with run.publishing():
        upload.delete()
        Summary.objects.filter(project=project).delete()
        jobs.enqueue(Job.Kind.STUDY, project)
        upkeep.learned_something(project)
        if upload.is_imported and upload.kind == Upload.Kind.DOCUMENTS:
            training.retrain_if_due(project)
        run.finish("Deleted.")
