"""What the Activity list offers after an import has failed."""

from django.core.files.base import ContentFile

from annotator.models import Job
from annotator.services.imports import archive_projects, uploads
from tests.app.steps import exported

OFFER = "See the preview"


def overview_after_failure(client, lead, project):
    project.jobs.filter(kind="import").update(state=Job.State.FAILED, message="It could not be read.")
    client.force_login(lead)
    page = client.get(project.get_absolute_url()).text
    assert "It could not be read." in page
    return page


def test_a_failed_import_of_documents_offers_its_preview(client, lead, project):
    uploads.receive(project, lead, "documents", [], text="Habari.")
    assert OFFER in overview_after_failure(client, lead, project)


def test_a_failed_restore_offers_no_preview_since_an_archive_has_none(client, lead, project):
    exported(project, "archive")
    archive = ContentFile(project.exports.get().path.read_bytes(), "a.zip")
    copy = archive_projects.create_from_archive(lead, archive)
    assert OFFER not in overview_after_failure(client, lead, copy)
