"""The sample project."""

from pathlib import Path

from django.contrib.auth.models import User
from django.core.files import File
from django.db import transaction

from annotator.models import Order, Project, Role, Upload
from annotator.services import access
from annotator.services.imports import uploads
from annotator.services.projects.projects import create_project, one_at_a_time

SAMPLE = Path(__file__).parents[2] / "sample"


def open_sample(user: User) -> Project:
    """The one that they lead, which is made if they have none."""
    with one_at_a_time(user):
        return access.projects_of(user, Role.LEAD).filter(is_sample=True).first() or create_sample(user)


@transaction.atomic
def create_sample(user: User) -> Project:
    guidelines = (SAMPLE / "guidelines.txt").read_text(encoding="utf-8")
    told = {"name": "Sample: Nepal floods", "genre": "news", "guidelines": guidelines, "order": Order.UPLOADED}
    project = create_project(user, "nep", is_sample=True, **told)
    for kind, name in (
        (Upload.Kind.LEXICON, "model-written-lexicon.tsv"),
        (Upload.Kind.DOCUMENTS, "model-written-news.jsonl"),
    ):
        with (SAMPLE / name).open("rb") as file:
            uploads.receive(project, user, kind, [File(file, name)])
    return project
