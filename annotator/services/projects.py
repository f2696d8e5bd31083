"""Making projects and changing their settings."""

from pathlib import Path
from typing import Any

import regex
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.db import transaction

from annotator.models import Job, Membership, Mention, Project, Role, Upload
from annotator.services import jobs, upkeep, uploads
from edl_core.errors import EdlError
from edl_core.pretrained import is_hub_name
from edl_core.text import language_code

SAMPLE = Path(__file__).parent.parent / "sample"
MAX_TYPES = 30
EDITABLE = ("name", "genre", "types", "guidelines", "translation_model")


@transaction.atomic
def create_project(user: User, lang: str, is_sample: bool = False, **fields: Any) -> Project:
    if not user.is_staff:
        raise PermissionDenied("Only a lead can start a project.")
    project = Project(lang=language_code(lang), is_sample=is_sample, **fields)
    _check(project)
    project.save()
    Membership.objects.create(project=project, user=user, role=Role.LEAD)
    upkeep.ask_for_tagger(project)
    return project


@transaction.atomic
def update_project(project: Project, **fields: Any) -> Project:
    before = Project.objects.select_for_update().get(pk=project.pk)
    for name, value in fields.items():
        setattr(project, name, value)
    _check(project)
    dropped = Mention.objects.filter(layer__document__project=project).exclude(type__in=project.types)
    if project.types != before.types and (used := dropped.first()):
        raise EdlError(f"Names are already tagged {used.type}, so that type cannot be removed.")
    project.save(update_fields=EDITABLE)
    if project.translation_model != before.translation_model:
        project.documents.filter(machine_translation__isnull=False).update(machine_translation=None)
        jobs.enqueue(Job.Kind.TRANSLATE, project)
    if project.types != before.types:
        upkeep.learned_something(project)
    return project


def _check(project: Project) -> None:
    project.types = list(dict.fromkeys(project.types))
    if not 0 < len(project.types) <= MAX_TYPES or not all(regex.fullmatch(r"\S{1,30}", t) for t in project.types):
        raise EdlError(f"Give from 1 to {MAX_TYPES} types, each one short word, such as PER ORG GPE.")
    if project.translation_model and not is_hub_name(project.translation_model):
        raise EdlError("Name the translation model as Hugging Face does, such as Helsinki-NLP/opus-mt-mul-en.")


@transaction.atomic
def create_sample(user: User) -> Project:
    guidelines = (SAMPLE / "guidelines.txt").read_text(encoding="utf-8")
    project = create_project(
        user, "nep", is_sample=True, name="Sample: Nepal floods", genre="news", guidelines=guidelines
    )
    for kind, name in (
        (Upload.Kind.LEXICON, "model-written-lexicon.tsv"),
        (Upload.Kind.DOCUMENTS, "model-written-news.jsonl"),
    ):
        with (SAMPLE / name).open("rb") as file:
            uploads.receive(project, user, kind, File(file, name))
    return project
