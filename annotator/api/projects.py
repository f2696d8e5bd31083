"""A lead's side of the loop."""

from django.http import FileResponse
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api import serializers as s
from annotator.api.base import checked, page_of, user_of
from annotator.models import Export, Job, ModelVersion
from annotator.services import access, accounts, exports, jobs, projects, training, uploads
from edl_core.errors import EdlError


@api_view(["GET", "POST"])
def project_list(request: Request) -> Response:
    if request.method == "GET":
        return page_of(request, access.projects_of(request.user), s.ProjectData)
    project = projects.create_project(user_of(request), **checked(s.ProjectData, request.data))
    return Response(s.ProjectData(project).data, status=201)


@api_view(["GET", "PATCH"])
def project(request: Request, pk: int) -> Response:
    project = access.get_project(request.user, pk, lead=request.method != "GET")
    if request.method == "PATCH":
        fields = checked(s.ProjectData, request.data, partial=True)
        if fields.pop("lang", project.lang) != project.lang:
            raise EdlError("A project's language cannot be changed.")
        projects.update_project(project, **fields)
    return Response(s.ProjectData(project).data)


@api_view(["POST"])
def upload(request: Request, pk: int) -> Response:
    project = access.get_project(request.user, pk, lead=True)
    job = uploads.receive(project, user_of(request), **checked(s.UploadInput, request.data))
    return Response(s.JobData(job).data, status=202)


@api_view(["GET"])
def members(request: Request, pk: int) -> Response:
    project = access.get_project(request.user, pk, lead=True)
    return page_of(request, project.memberships.select_related("user").order_by("pk"), s.MemberData)


@api_view(["POST"])
def invite(request: Request, pk: int) -> Response:
    project = access.get_project(request.user, pk, lead=True)
    invitation = accounts.invite(project, **checked(s.InvitationInput, request.data))
    return Response({"link": request.build_absolute_uri(invitation.get_absolute_url())}, status=201)


@api_view(["GET", "POST"])
def export_list(request: Request, pk: int) -> Response:
    project = access.get_project(request.user, pk, lead=True)
    if request.method == "GET":
        return page_of(request, project.exports.all(), s.ExportData)
    job = exports.request_export(project, user_of(request), **checked(s.ExportData, request.data))
    return Response(s.JobData(job).data, status=202)


@api_view(["GET"])
def export_file(request: Request, pk: int) -> FileResponse:
    export = access.get_row(Export, request.user, pk, lead=True)
    name = exports.download_name(export)
    return FileResponse(
        export.path.open("rb"), as_attachment=True, filename=name, content_type="text/plain; charset=utf-8"
    )


@api_view(["GET", "POST"])
def model_list(request: Request, pk: int) -> Response:
    project = access.get_project(request.user, pk, lead=True)
    if request.method == "GET":
        return page_of(request, project.models.all(), s.ModelData)
    job = training.request_training(project, user_of(request), **checked(s.TrainingInput, request.data))
    return Response(s.JobData(job).data, status=202)


@api_view(["POST", "DELETE"])
def pin(request: Request, pk: int) -> Response:
    version = access.get_row(ModelVersion, request.user, pk, lead=True)
    if request.method == "POST":
        training.pin(version)
    else:
        training.unpin(version.project)
    return Response(status=204)


@api_view(["GET"])
def model_file(request: Request, pk: int) -> FileResponse:
    version = access.get_row(ModelVersion, request.user, pk, lead=True)
    return FileResponse(
        training.archive(version).open("rb"), as_attachment=True, filename=f"model-{version.number}.zip"
    )


@api_view(["GET"])
def job_list(request: Request, pk: int) -> Response:
    return page_of(request, access.get_project(request.user, pk, lead=True).jobs.all(), s.JobData)


@api_view(["GET", "DELETE"])
def job(request: Request, pk: int) -> Response:
    job = access.get_row(Job, request.user, pk, lead=True)
    if request.method == "DELETE":
        jobs.cancel(job)
        job.refresh_from_db()
    return Response({**s.JobData(job).data, "worker_is_alive": jobs.worker_is_alive()})
