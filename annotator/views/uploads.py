"""Uploads, with their previews."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from annotator.job_kinds import JobKind
from annotator.models import Job, Role, Upload
from annotator.serializers import inputs
from annotator.services import access
from annotator.services.imports import previews, uploads
from annotator.services.maintenance import deletion, stakes
from annotator.services.schedule import status
from annotator.services.team import members
from annotator.views.base import asked, live_page, page_of, posted, project_page, user_of
from annotator.views.forms import confirmed_edit
from edl_core.formats import READERS
from edl_core.formats.detect import TITLES
from edl_core.formats.encodings import ENCODINGS


def upload_list(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, Role.LEAD)
    if request.method == "POST":
        given = posted(inputs.NewUpload, request)
        given["preview"] = True
        # A browser sends only each file's own name, so for a folder the page adds their paths.
        for file, path in zip(given["file"], request.POST.getlist("path"), strict=False):
            file.path_given = path
        job = uploads.receive(project, user_of(request), **given)
        return redirect("preview", job.params["upload"])
    wanted, shown = asked(inputs.Query, request), status.jobs_to_show(project, JobKind.DELETE)
    page = page_of(request, uploads.listing(project, **wanted))
    # The template reads the generator, so that a poll with nothing new costs no counting.
    rows = ((upload, uploads.contribution(upload), uploads.repeats(upload)) for upload in page)
    return live_page(request, "files", project, shown, page=page, rows=rows, **wanted)


def preview(request: HttpRequest, pk: int) -> HttpResponse:
    upload = access.get_row(Upload, request.user, pk, Role.LEAD)
    project, mapping = upload.project, previews.type_map(upload)
    if request.method == "POST":
        chosen = posted(inputs.ImportOptions, request)
        becomes = dict(zip(request.POST.getlist("type"), request.POST.getlist("becomes"), strict=False))
        chosen["types"] = {
            type: own for type, own in becomes.items() if type in mapping and own in ("", type, *project.types)
        }
        uploads.submit(upload, user_of(request), **chosen)
        return redirect(upload if chosen["preview"] else project)
    if upload.kind == Upload.Kind.ARCHIVE:  # it has no preview
        return redirect(project)
    shown = [job for job in uploads.jobs_of(upload)[:1] if job.kind != JobKind.PREVIEW or job.state != Job.State.DONE]
    upload.refresh_from_db()  # the job may have ended since
    found = upload.preview or {}
    return live_page(
        request,
        "preview",
        project,
        shown,
        bool(found),
        tab_name="files",
        upload=upload,
        found=found,
        is_open=not upload.is_imported and not any(job.is_active for job in shown),
        types=[(type, count, previews.type_map(upload)[type]) for type, count in found.get("types", {}).items()],
        uses=Upload.Use.choices,
        person=previews.person_for(upload),
        members=members.usernames(project),
        formats={name: TITLES[name] for name in READERS if name != "tac"},
        encodings=ENCODINGS,
    )


def _check_was_shown(request: HttpRequest, at_stake: dict[str, int]) -> None:
    """The form says what it warned of. A preview's Discard button warns of nothing."""
    shown = {"sentences": "0"} | request.POST.dict()
    if any(shown[name] != str(count) for name, count in at_stake.items() if name in shown):
        raise deletion.NewWork("What it holds has changed.")


def delete_upload(request: HttpRequest, pk: int) -> HttpResponse:
    upload = access.get_row(Upload, request.user, pk, Role.LEAD)
    last_edit, at_stake = stakes.last_edit(upload.project_id), deletion.at_stake(upload)
    if request.method == "POST":
        try:
            _check_was_shown(request, at_stake)
            deletion.delete_upload(upload, user_of(request), last_edit=confirmed_edit(request))
        except deletion.NewWork as reason:
            messages.warning(request, f"Nothing was deleted. {reason} This is what would go now.")
        else:
            messages.success(request, f"{upload} is {'being deleted' if upload.pk else 'discarded'}.")
            return redirect("files", upload.project_id)
    return project_page(
        request, "delete", upload.project, doomed=upload, at_stake=at_stake, last_edit=last_edit, tab_name="files"
    )
