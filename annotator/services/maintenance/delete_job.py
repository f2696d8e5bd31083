"""The job that deletes an upload or a project, in batches."""

from collections import Counter
from collections.abc import Collection

from django.db.models import QuerySet

from annotator.job_kinds import JobKind
from annotator.models import ADJUDICATED, Document, Job, Layer, LexiconEntry, Project, Summary, Upload
from annotator.services import locks
from annotator.services.batching import chunks
from annotator.services.imports import holdings, uploads
from annotator.services.jobs import runs
from annotator.services.maintenance import stakes
from annotator.services.maintenance.deletion import NewWork, refuse_new_work
from annotator.services.maintenance.stakes import UploadStake
from annotator.services.schedule import changes
from annotator.services.wording import counted

BATCH = 100


def run_delete(run: runs.Run) -> None:
    if project_id := run.job.params.get("project_id"):
        _remove_project(run, project_id)
    else:
        _remove_upload(run, uploads.upload_of(run))


def _ids(rows: QuerySet) -> list[int]:
    return list(rows.order_by("pk").values_list("pk", flat=True))


def _remove_project(run: runs.Run, project_id: int) -> None:
    """The job outlives the project and so has none, and `publishing` takes no project's lock for it."""
    documents = Document.objects.filter(project=project_id)
    entries = LexiconEntry.objects.filter(upload__project=project_id)
    for rows, size in ((documents, BATCH), (entries, 9 * BATCH)):
        for ids in chunks(_ids(rows), size):
            with locks.changing(project_id), run.publishing():
                rows.filter(pk__in=ids).delete()
    with locks.changing(project_id), run.publishing():
        Project.objects.filter(pk=project_id).delete()


def _remove_upload(run: runs.Run, upload: Upload) -> None:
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
        run.progress("Deleting glosses", counts["glosses"], upload.entry_count)
        with run.publishing():
            counts["glosses"] += holdings.release_entries(upload, ids)
    with run.publishing():
        upload.delete()
        _refresh_project(run.project, upload)
        run.finish(_summary(counts))


def _remove_documents(run: runs.Run, upload: Upload, counts: Counter[str]) -> None:
    """In batches, between which people go on saving. So each batch is looked at again under the lock."""
    last_edit = run.job.params.get("last_edit")
    if last_edit is None:  # it was queued before the last upgrade
        last_edit = stakes.last_edit(upload.project_id)
    refuse_new_work(UploadStake(upload), last_edit)
    held = _ids(Document.objects.filter(holders__upload=upload))
    for ids in chunks(held, BATCH):
        run.progress("Deleting documents", counts.total(), len(held))
        with run.publishing():
            stake = UploadStake(upload, among=ids)
            refuse_new_work(stake, last_edit)
            going, staying = _ids(stake.documents()), _ids(stake.kept_documents())
            Document.objects.filter(pk__in=going).delete()
            if staying:
                _withdraw_from(run.project, upload, staying)
        counts.update(documents=len(going), kept=len(staying))


def _withdraw_from(project: Project, upload: Upload, documents: Collection[int]) -> None:
    """Take what it brought out of documents that stay."""
    going = Layer.objects.filter(pk__in=_ids(UploadStake(upload, among=documents).imported_layers()))
    losing_gold = upload.held_documents.filter(document__in=going.filter(name=ADJUDICATED).values("document"))
    Document.objects.filter(holders__in=losing_gold.filter(made_gold=True)).update(is_gold=False)
    Document.objects.filter(holders__in=losing_gold.filter(set_aside=True), annotators_wanted=0).update(
        annotators_wanted=None
    )
    going.delete()
    holdings.release_layers(upload, documents)
    holdings.release_documents(project, upload, documents)
    changes.documents_changed(project, documents)


def _refresh_project(project: Project, upload: Upload) -> None:
    Summary.objects.filter(project=project).delete()
    runs.enqueue(JobKind.GLOSSARY, project)
    if upload.kind == Upload.Kind.DOCUMENTS:
        changes.corpus_changed(project)
    else:
        changes.aids_changed(project)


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
