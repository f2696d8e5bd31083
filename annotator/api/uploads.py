"""Uploads."""

from typing import Any

from rest_framework.request import Request

from annotator.api import shapes
from annotator.api.base import operation, user_of
from annotator.models import Job, Project, Upload
from annotator.serializers import inputs
from annotator.services.imports import previews, uploads
from annotator.services.maintenance import deletion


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
    """An upload's preview, with its `type_map` and what is `at_stake` if it is deleted

    There, the counts whose names start with `kept` are of what would stay.
    """
    return {
        **shapes.UploadData(upload).data,
        "type_map": previews.type_map(upload),
        "at_stake": deletion.at_stake(upload),
    }


@operation("DELETE uploads/<int:pk>/")
def delete_upload(request: Request, upload: Upload) -> None:
    """Delete it, with the documents and glosses that no other upload holds, and all the work on those

    A job of the kind `delete` does it. If somebody works on those documents meanwhile, the job stops and says so.
    """
    deletion.delete_upload(upload, user_of(request))


@operation("POST uploads/<int:pk>/import/", takes=inputs.ImportOptions, gives=shapes.JobData, status=202)
def import_upload(request: Request, upload: Upload, **chosen: Any) -> Job:
    """Import an upload that was previewed"""
    return uploads.submit(upload, user_of(request), **chosen)
