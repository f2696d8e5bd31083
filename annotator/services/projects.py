"""Making projects and changing their settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.db import transaction
from django.utils import timezone

from annotator.models import Content, Job, Membership, Order, Project, Role, Upload
from annotator.services import access, archive_format, assigning, jobs, locks, types, upkeep, uploads
from edl_core.errors import EdlError
from edl_core.pretrained import is_hub_name
from edl_core.text import language_code

SAMPLE = Path(__file__).parent.parent / "sample"
MAX_COPIES = 20
DOUBLE_CLICK = timedelta(seconds=10)
QUEUE_SETTINGS = ("copies", "blind_percent", "order", "keywords")
_TOLD = ("name", "genre", "types", "chosen_keys", "guidelines", "translation_model", "drops_affixes")
EDITABLE = (*_TOLD, *QUEUE_SETTINGS)


def _check_may_start(user: User) -> None:
    if not user.is_staff:
        raise PermissionDenied("Only a lead can start a project.")


@transaction.atomic
def create_project(user: User, lang: str, is_sample: bool = False, **fields: Any) -> Project:
    _check_may_start(user)
    project = Project(lang=language_code(lang), is_sample=is_sample, **fields)
    check(project)
    project.save()
    Membership.objects.create(project=project, user=user, role=Role.LEAD)
    upkeep.ask_for_tagger(project)
    return project


def create_once(user: User, lang: str, name: str, types: list[str]) -> Project:
    """For a form, which a double click sends twice. The second time gives the project that the first made."""
    with _one_at_a_time(user):
        recent = access.projects_of(user, Role.LEAD).filter(created_at__gt=timezone.now() - DOUBLE_CLICK)
        for project in recent.filter(name=name, lang=language_code(lang)):
            if project.types == list(dict.fromkeys(types)):
                return project
        return create_project(user, lang, name=name, types=types)


@contextmanager
def _one_at_a_time(user: User) -> Iterator[None]:
    """There is no project to lock yet."""
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        yield


def update_project(project: Project, **fields: Any) -> Project:
    with locks.changing(project.pk):
        project.refresh_from_db()
        _update(project, fields)
    return project


def _update(project: Project, fields: dict[str, Any]) -> None:
    changed = {name for name, value in fields.items() if getattr(project, name) != value}
    vars(project).update(fields)
    check(project)
    if "types" in changed:
        types.release_removed(project)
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


def check(project: Project) -> None:
    project.types = types.checked(project.types)
    types.check_keys({type: key for type, key in project.chosen_keys.items() if type in project.types})
    if not (0 <= project.copies <= MAX_COPIES and 0 <= project.blind_percent <= 100):
        raise EdlError(f"From 0 to {MAX_COPIES} people can see each document, and from 0 to 100% can be blind.")
    if project.translation_model and not is_hub_name(project.translation_model):
        raise EdlError("Name the translation model as Hugging Face does, such as Helsinki-NLP/opus-mt-mul-en.")


def open_sample(user: User) -> Project:
    """The one that they lead, which is made if they have none."""
    with _one_at_a_time(user):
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


def create_from_archive(user: User, file: File) -> Project:
    """A file that is not a whole archive is refused before anything is made. A job then restores the rest."""
    _check_may_start(user)
    with archive_format.opened(file, file.name or "upload") as archive:
        archive.check_whole()
        take_settings(described := Project(), archive)
    project = create_project(user, described.lang, name=described.name)
    try:
        uploads.receive(project, user, Upload.Kind.ARCHIVE, [file])
    except BaseException:
        with locks.changing(project.pk):
            project.delete()
        raise
    return project


def take_settings(project: Project, archive: archive_format.Archive) -> None:
    """They are checked, and not saved."""
    vars(project).update(archive.settings)
    project.renamed, project.presets = _strings(project.renamed), _strings(project.presets)
    project.type_renames = [[str(old), str(new)] for old, new in project.type_renames]
    project.clean_fields(exclude=[field.name for field in project._meta.fields if not getattr(project, field.attname)])
    check(project)


def _strings(given: dict[str, Any]) -> dict[str, str]:
    return {name: str(value) for name, value in given.items()}
