"""Deleting an upload or a project. Only the work that the lead was warned of goes with it."""

from collections import Counter
from collections.abc import Collection

from django.contrib.auth.models import User
from django.db.models import QuerySet

from annotator.models import ADJUDICATED, Document, Edit, Job, Layer, LexiconEntry, Project, Summary, Upload
from annotator.services import holdings, jobs, layers, locks, queue, stakes, training, upkeep, uploads
from annotator.services.batching import chunks
from annotator.services.stakes import UploadStake
from annotator.services.wording import counted
from edl_core.errors import EdlError

BATCH = 100


class NewWork(EdlError):
    """Somebody has worked on what was to be deleted, since the lead was shown what would go."""


def _stake_of(upload: Upload) -> UploadStake:
    """What is about to be deleted keeps nothing alive."""
    return UploadStake(upload, also_gone=uploads.being_deleted(upload.project))


def at_stake(row: Project | Upload) -> dict[str, int]:
    if isinstance(row, Upload):
        return stakes.count_upload(_stake_of(row))
    return stakes.count_project(row)


def _refuse_new_work(stake: UploadStake, last_edit: int) -> None:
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
        _refuse_new_work(_stake_of(upload), last_edit)
        for job in uploads.jobs_of(upload):
            jobs.cancel(job)
        if not upload.is_imported and not holdings.holds_anything(upload):
            upload.delete()
        elif upload.pk not in uploads.being_deleted(upload.project):
            jobs.enqueue(Job.Kind.DELETE, upload.project, user, upload.name, upload=upload.pk, last_edit=last_edit)


def delete_project(project: Project, last_edit: int | None = None) -> None:
    """It is out of everybody's sight at once. Its rows go in the background, and housekeeping removes its files."""
    with locks.changing(project.pk):
        if last_edit is not None and Edit.objects.filter(layer__project=project, pk__gt=last_edit).exists():
            raise NewWork("Somebody has worked in the project meanwhile.")
        project.jobs.filter(state__in=Job.ACTIVE).update(state=Job.State.CANCELLED, token=None)
        project.memberships.all().delete()
        project.invitations.all().delete()
        jobs.enqueue(Job.Kind.DELETE, None, doomed=project.pk)


def run_delete(run: jobs.Run) -> None:
    if project_id := run.job.params.get("doomed"):
        _remove_project(run, project_id)
    else:
        _remove_upload(run, uploads.upload_of(run))


def _ids(rows: QuerySet) -> list[int]:
    return list(rows.order_by("pk").values_list("pk", flat=True))


def _remove_project(run: jobs.Run, project_id: int) -> None:
    """The job outlives the project and so has none, and `publishing` takes no project's lock for it."""
    documents = Document.objects.filter(project=project_id)
    entries = LexiconEntry.objects.filter(upload__project=project_id)
    for rows, size in ((documents, BATCH), (entries, 9 * BATCH)):
        for ids in chunks(_ids(rows), size):
            with locks.changing(project_id), run.publishing():
                rows.filter(pk__in=ids).delete()
    with locks.changing(project_id), run.publishing():
        Project.objects.filter(pk=project_id).delete()


def _remove_upload(run: jobs.Run, upload: Upload) -> None:
    counts = Counter[str]()
    try:
        _remove_documents(run, upload, counts)
    except NewWork as reason:
        outcome = "Nothing was deleted."
        if counts.total():
            outcome = f"The deleting stopped after {counted(counts['documents'], 'document')}."
        with run.publishing():
            if counts.total():
                _refresh_project(run.project, upload)
            run.finish(f"{reason} {outcome} Delete it again to see what would go now.", state=Job.State.FAILED)
        return
    for ids in chunks(_ids(upload.entries.all())):
        run.progress("Deleting glosses", counts["glosses"], upload.size)
        with run.publishing():
            counts["glosses"] += holdings.release_entries(upload, ids)
    with run.publishing():
        upload.delete()
        _refresh_project(run.project, upload)
        run.finish(_summary(counts))


def _remove_documents(run: jobs.Run, upload: Upload, counts: Counter[str]) -> None:
    """In batches, between which people go on saving. So each batch is looked at again under the lock."""
    last_edit = run.job.params.get("last_edit")
    if last_edit is None:  # it was queued before the last upgrade
        last_edit = stakes.last_edit(upload.project_id)
    _refuse_new_work(UploadStake(upload), last_edit)
    held = _ids(Document.objects.filter(holders__upload=upload))
    for ids in chunks(held, BATCH):
        run.progress("Deleting documents", counts.total(), len(held))
        with run.publishing():
            stake = UploadStake(upload, among=ids)
            _refuse_new_work(stake, last_edit)
            going, staying = _ids(stake.documents()), _ids(stake.kept_documents())
            Document.objects.filter(pk__in=going).delete()
            if staying:
                _withdraw_from(run.project, upload, staying)
        counts.update(documents=len(going), kept=len(staying))


def _withdraw_from(project: Project, upload: Upload, documents: Collection[int]) -> None:
    """Take what it brought out of documents that stay."""
    layers.touch(documents)
    going = Layer.objects.filter(pk__in=_ids(UploadStake(upload, among=documents).imported_layers()))
    losing_gold = upload.held_documents.filter(document__in=going.filter(name=ADJUDICATED).values("document"))
    Document.objects.filter(holders__in=losing_gold.filter(made_gold=True)).update(is_gold=False)
    Document.objects.filter(holders__in=losing_gold.filter(set_aside=True), copies=0).update(copies=None)
    going.delete()
    holdings.release_layers(upload, documents)
    holdings.release_documents(project, upload, documents)
    queue.recount(project, documents)


def _refresh_project(project: Project, upload: Upload) -> None:
    Summary.objects.filter(project=project).delete()
    jobs.enqueue(Job.Kind.STUDY, project)
    upkeep.learned_something(project)
    if upload.kind == Upload.Kind.DOCUMENTS:
        training.retrain_if_due(project)


def _summary(counts: Counter[str]) -> str:
    gone = []
    if counts["documents"]:
        gone.append(counted(counts["documents"], "document"))
    if counts["glosses"]:
        gone.append(counted(counts["glosses"], "gloss", "glosses"))
    summary = f"Deleted, with {' and '.join(gone)}." if gone else "Deleted."
    if counts["kept"]:
        summary += f" Kept {counted(counts['kept'], 'document')} that another upload holds too."
    return summary
