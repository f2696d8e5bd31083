"""The job that deletes an upload or a project, in batches."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import QuerySet

from annotator.job_kinds import JobKind
from annotator.limits import IDS_PER_QUERY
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

BATCH_DOCUMENTS = 100
"""How many documents are deleted in one transaction."""


@dataclass
class _Outcome:
    """What the deletion of an upload has done so far."""

    deleted_documents: int = 0
    kept_documents: int = 0
    """Those that another upload holds too."""
    deleted_glosses: int = 0

    @property
    def documents_done(self) -> int:
        return self.deleted_documents + self.kept_documents


def run_delete(run: runs.Run) -> None:
    if project_id := run.job.params.get("project_id"):
        _remove_project(run, project_id)
    else:
        _remove_upload(run, uploads.upload_of(run))


def _ids(rows: QuerySet) -> list[int]:
    return list(rows.order_by("pk").values_list("pk", flat=True))


def _remove_project(run: runs.Run, project_id: int) -> None:
    """The job outlives the project and so belongs to none, and `publishing` takes no project's lock for it."""

    def delete_in_batches(rows: QuerySet, size: int) -> None:
        for ids in chunks(_ids(rows), size):
            with locks.changing(project_id), run.publishing():
                rows.filter(pk__in=ids).delete()

    delete_in_batches(Document.objects.filter(project=project_id), size=BATCH_DOCUMENTS)
    delete_in_batches(LexiconEntry.objects.filter(upload__project=project_id), size=IDS_PER_QUERY)
    with locks.changing(project_id), run.publishing():
        Project.objects.filter(pk=project_id).delete()


def _remove_upload(run: runs.Run, upload: Upload) -> None:
    outcome = _Outcome()
    try:
        _remove_documents(run, upload, outcome)
    except NewWork as reason:
        _stop_early(run, upload, outcome, reason)
        return
    for ids in chunks(_ids(upload.entries.all())):
        run.progress("Deleting glosses", outcome.deleted_glosses, upload.entry_count)
        with run.publishing():
            outcome.deleted_glosses += holdings.release_entries(upload, ids)
    with run.publishing():
        upload.delete()
        _refresh_project(run.project, upload)
        run.finish(_summary(outcome))


def _stop_early(run: runs.Run, upload: Upload, outcome: _Outcome, reason: NewWork) -> None:
    with run.publishing():
        if outcome.documents_done:
            _refresh_project(run.project, upload)
            progress = f"The deleting stopped after {counted(outcome.deleted_documents, 'document')}."
        else:
            progress = "Nothing was deleted."
        run.finish(f"{reason} {progress} Delete it again to see what would go now.", state=Job.State.FAILED)


def _remove_documents(run: runs.Run, upload: Upload, outcome: _Outcome) -> None:
    """People go on saving between the batches, so each batch is looked at again under the lock."""
    last_edit = run.job.params.get("last_edit")
    if last_edit is None:  # it was queued before the last upgrade
        last_edit = stakes.last_edit(upload.project_id)
    refuse_new_work(UploadStake(upload), last_edit)
    held_ids = _ids(Document.objects.filter(holders__upload=upload))
    for ids in chunks(held_ids, BATCH_DOCUMENTS):
        run.progress("Deleting documents", outcome.documents_done, len(held_ids))
        with run.publishing():
            stake = UploadStake(upload, among=ids)
            refuse_new_work(stake, last_edit)
            going = _ids(stake.documents())
            staying = _ids(stake.kept_documents())
            Document.objects.filter(pk__in=going).delete()
            if staying:
                _withdraw_from(run.project, upload, staying)
        outcome.deleted_documents += len(going)
        outcome.kept_documents += len(staying)


def _withdraw_from(project: Project, upload: Upload, documents: Collection[int]) -> None:
    """Take what the upload brought out of documents that stay."""
    stake = UploadStake(upload, among=documents)
    layers = Layer.objects.filter(pk__in=_ids(stake.imported_layers()))
    losing_gold = upload.held_documents.filter(document__in=layers.filter(name=ADJUDICATED).values("document"))
    made_gold = Document.objects.filter(holders__in=losing_gold.filter(made_gold=True))
    made_gold.update(is_gold=False)
    set_aside = Document.objects.filter(holders__in=losing_gold.filter(set_aside=True), annotators_wanted=0)
    set_aside.update(annotators_wanted=None)
    layers.delete()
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


def _summary(outcome: _Outcome) -> str:
    gone = []
    if outcome.deleted_documents:
        gone.append(counted(outcome.deleted_documents, "document"))
    if outcome.deleted_glosses:
        gone.append(counted(outcome.deleted_glosses, "gloss", "glosses"))
    summary = f"Deleted, with {' and '.join(gone)}." if gone else "Deleted."
    if outcome.kept_documents:
        summary += f" Kept {counted(outcome.kept_documents, 'document')} that another upload holds too."
    return summary
