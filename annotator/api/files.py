"""Uploads and exports."""

from typing import Any

from django.http import FileResponse, HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request

from annotator.api import shapes
from annotator.api.base import operation, user_of
from annotator.models import Export, Job, Project, Upload
from annotator.services import deleting, exports, inputs, previews, uploads
from edl_core.errors import EdlError


@operation("GET projects/<int:pk>/uploads/", takes=inputs.Query, gives=shapes.UploadData, is_list=True)
def list_uploads(request: Request, project: Project, q: str) -> Any:
    """What has been uploaded"""
    return uploads.listing(project, q)


@operation("POST projects/<int:pk>/uploads/", takes=inputs.NewUpload, gives=shapes.JobData, status=202)
def upload(request: Request, project: Project, **given: Any) -> Job:
    """Import files or text

    The job's `result` has the upload's id. With `preview`, nothing is saved until the upload is imported.
    """
    return uploads.receive(project, user_of(request), **given)


@operation("GET uploads/<int:pk>/", gives=shapes.UploadData)
def get_upload(request: Request, upload: Upload) -> dict[str, Any]:
    """An upload's preview, with its `type_map` and what is `at_stake` if it is deleted"""
    return {
        **shapes.UploadData(upload).data,
        "type_map": previews.type_map(upload),
        "at_stake": deleting.at_stake(upload),
    }


@operation("DELETE uploads/<int:pk>/")
def delete_upload(request: Request, upload: Upload) -> None:
    """Delete it, with its documents and all the work on them"""
    deleting.delete_upload(upload, user_of(request))


@operation("POST uploads/<int:pk>/import/", takes=inputs.ImportOptions, gives=shapes.JobData, status=202)
def import_upload(request: Request, upload: Upload, **chosen: Any) -> Job:
    """Import an upload that was previewed"""
    return uploads.submit(upload, user_of(request), **chosen)


@operation("GET projects/<int:pk>/exports/", takes=inputs.Query, gives=shapes.ExportData, is_list=True)
def list_exports(request: Request, project: Project, q: str) -> Any:
    """Its exports, the newest first"""
    return project.exports.filter(title__icontains=q).defer("card")


@operation("POST projects/<int:pk>/exports/", takes=inputs.NewExport, gives=shapes.JobData, status=202)
def start_export(request: Request, project: Project, **given: Any) -> Job:
    """Export a corpus, or the whole project as an archive"""
    return exports.request_export(project, user_of(request), **given)


@operation("GET exports/<int:pk>/file/", gives=OpenApiTypes.BINARY)
def export_file(request: Request, export: Export) -> FileResponse:
    """Download an export"""
    if not export.path.is_file():
        raise EdlError("That export's file is gone from the data folder. Export again.")
    kind = "application/zip" if export.path.suffix == ".zip" else "text/plain; charset=utf-8"
    return FileResponse(
        export.path.open("rb"), as_attachment=True, filename=exports.download_name(export), content_type=kind
    )


@operation("GET exports/<int:pk>/card/", gives=OpenApiTypes.STR)
def export_card(request: Request, export: Export) -> HttpResponse:
    """Its data card, in Markdown"""
    return HttpResponse(export.card, "text/plain; charset=utf-8")
