"""The sample project."""

from pathlib import Path

from django.contrib.auth.models import User
from django.core.files import File
from django.db import transaction

from annotator.models import Order, Project, Role, Upload
from annotator.services import access
from annotator.services.imports import uploads
from annotator.services.projects.projects import create_project, one_at_a_time

SAMPLE_FOLDER = Path(__file__).parents[2] / "sample"


def open_sample(user: User) -> Project:
    """The sample project that the user leads. It is made if they have none."""
    with one_at_a_time(user):
        existing = access.projects_of(user, Role.LEAD).filter(is_sample=True).first()
        return existing or create_sample(user)


@transaction.atomic
def create_sample(user: User) -> Project:
    project = create_project(
        user,
        lang="nep",
        is_sample=True,
        name="Sample: Nepal floods",
        genre="news",
        guidelines=(SAMPLE_FOLDER / "guidelines.txt").read_text(encoding="utf-8"),
        order=Order.UPLOADED,
    )
    _upload(project, user, Upload.Kind.LEXICON, "model-written-lexicon.tsv")
    _upload(project, user, Upload.Kind.DOCUMENTS, "model-written-news.jsonl")
    return project


def _upload(project: Project, user: User, kind: str, name: str) -> None:
    with (SAMPLE_FOLDER / name).open("rb") as file:
        uploads.receive(project, user, kind=kind, file=[File(file, name)])
