"""Exports."""

from typing import Any

from django.http import FileResponse, HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request

from annotator.api import shapes
from annotator.api.base import operation, user_of
from annotator.models import Export, Job, Project
from annotator.serializers import inputs
from annotator.services.exports import exports
from edl_core.errors import EdlError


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
