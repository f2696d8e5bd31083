"""Making projects and changing their settings."""

from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.db import transaction

from annotator.models import Content, Job, Membership, Order, Project, Role, Upload
from annotator.services import assigning, jobs, types, upkeep, uploads
from edl_core.errors import EdlError
from edl_core.pretrained import is_hub_name
from edl_core.text import language_code

SAMPLE = Path(__file__).parent.parent / "sample"
MAX_COPIES = 20
QUEUE_SETTINGS = ("copies", "blind_percent", "order", "keywords")
_TOLD = ("name", "genre", "types", "chosen_keys", "guidelines", "translation_model", "drops_affixes")
EDITABLE = (*_TOLD, *QUEUE_SETTINGS)


@transaction.atomic
def create_project(user: User, lang: str, is_sample: bool = False, **fields: Any) -> Project:
    if not user.is_staff:
        raise PermissionDenied("Only a lead can start a project.")
    project = Project(lang=language_code(lang), is_sample=is_sample, **fields)
    check(project)
    project.save()
    Membership.objects.create(project=project, user=user, role=Role.LEAD)
    upkeep.ask_for_tagger(project)
    return project


@transaction.atomic
def update_project(project: Project, **fields: Any) -> Project:
    project.refresh_from_db(from_queryset=Project.objects.select_for_update())
    changed = {name for name, value in fields.items() if getattr(project, name) != value}
    vars(project).update(fields)
    check(project)
    if "types" in changed and (used := project.mentions.exclude(type__in=project.types).values("type")[:1]):
        raise EdlError(
            f"Names are already tagged {used[0]['type']}, so it cannot be removed. Merge it into another type."
        )
    project.save(update_fields=changed)
    if "translation_model" in changed:
        Content.objects.filter(document__project=project, machine_translation__isnull=False).update(
            machine_translation=None
        )
        jobs.enqueue(Job.Kind.TRANSLATE, project)
    if "blind_percent" in changed:
        assigning.spread_blindness(project, project.documents.all())
    if changed & set(QUEUE_SETTINGS):
        jobs.enqueue(Job.Kind.RANK, project)
    if changed & {"types", "drops_affixes"}:
        upkeep.learned_something(project)
    return project


def check(project: Project) -> None:
    project.types = types.checked(project.types)
    types.check_keys({type: key for type, key in project.chosen_keys.items() if type in project.types})
    if not (0 <= project.copies <= MAX_COPIES and 0 <= project.blind_percent <= 100):
        raise EdlError(f"From 0 to {MAX_COPIES} people can see each document, and from 0 to 100% can be blind.")
    if project.translation_model and not is_hub_name(project.translation_model):
        raise EdlError("Name the translation model as Hugging Face does, such as Helsinki-NLP/opus-mt-mul-en.")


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


def create_from_archive(user: User, file: File) -> Project:
    """It gets its name, language and settings when the job has read them."""
    project = create_project(user, "mis", name="Restoring an archive…")
    uploads.receive(project, user, Upload.Kind.ARCHIVE, [file])
    return project
