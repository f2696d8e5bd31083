"""Asks for the jobs that keep a project's aids fresh, and says which documents need them first."""

from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from annotator.job_kinds import JobKind
from annotator.models import Document, Job, Project
from annotator.services import locks, repeated
from annotator.services.jobs import runs, workers
from annotator.services.schedule import queue
from edl_core.pretrained import encoder_setting

FRESH_AHEAD = 8
"""How many documents at the head of the queue have their suggestions remade after each change."""
PREPARED_AHEAD = 200
"""How many get suggestions at all before anybody opens them."""
ON_SCREEN = timedelta(minutes=2)
"""A document counts as being on a screen for this long after it was marked so."""
MARK_AGAIN_AFTER = ON_SCREEN / 4
RETRY_AFTER = timedelta(minutes=5)
"""The app does not restart a job that has failed, or was cancelled, for this long."""
HEAD_START = timedelta(seconds=30)
"""What people wait for has the machine to itself for this long, before a job that is asked for later begins."""


def ask(project: Project, kind: str, unless: tuple[str, ...] = ()) -> None:
    """Queue a job, if it is not under way and has not just failed or been cancelled."""
    if _may_ask(project, kind, unless):
        runs.enqueue(kind, project)


def ask_later(project: Project, kind: str) -> None:
    """The same, but no message is sent. The sweep sends one when the `HEAD_START` is over."""
    if not _may_ask(project, kind):
        return
    with locks.changing(project.pk):
        if Project.objects.filter(pk=project.pk).exists():
            Job.objects.create(project=project, kind=kind, heard_at=timezone.now() + HEAD_START - workers.STALE)


def _may_ask(project: Project, kind: str, unless: tuple[str, ...] = ()) -> bool:
    is_under_way = bool(_one_under_way(project.pk, (kind, *unless)))
    return not is_under_way and not runs.recent_failure(project, kind, RETRY_AFTER)


@repeated.values
def _one_under_way(project_id: int, kinds: tuple[str, ...]) -> QuerySet[Job, Any]:
    under_way = Job.objects.filter(state__in=Job.ACTIVE, project=project_id, kind__in=kinds)
    return under_way.order_by().values_list("pk")[:1]


def ask_for_tagger(project: Project) -> None:
    """Download the encoder, and train the day-zero tagger."""
    if encoder_setting():
        ask(project, JobKind.DAY_ZERO)


def ask_for_translations(project: Project) -> None:
    """Keep the head of the queue translated, so that nobody opens a document and then waits."""
    if project.translation_model and next_to_translate(project):
        ask(project, JobKind.TRANSLATE)


def ask_for_english(project: Project) -> None:
    """The glossary has changed, and so has all that shows the corpus in English."""
    runs.enqueue(JobKind.GISTS, project)
    runs.enqueue(JobKind.TOPICS, project)
    if project.clusters.exists():
        runs.enqueue(JobKind.CLUSTER_NAMES, project)


def prioritize_open_document(document: Document, is_glossed: bool, needs_aids: bool) -> None:
    """Put a document that somebody is looking at first in line for whatever it lacks.

    It `needs_aids` if its suggestions, or its reading in context, are missing or out of date.
    """
    project = document.project
    needs_translation = bool(project.translation_model) and _lacks_translation(document)
    if needs_aids or needs_translation:
        mark_on_screen(document)
    if not is_glossed:
        ask(project, JobKind.GLOSSARY, unless=(JobKind.IMPORT,))
    elif needs_aids:
        ask(project, JobKind.SUGGEST)
    if project.has_unread_words:
        ask(project, JobKind.MEANINGS)
    if needs_translation:
        ask(project, JobKind.TRANSLATE)


def mark_on_screen(document: Document) -> None:
    if document.opened_at is None or document.opened_at <= timezone.now() - MARK_AGAIN_AFTER:
        Document.objects.filter(pk=document.pk).update(opened_at=timezone.now())


def _lacks_translation(document: Document) -> bool:
    content = document.content
    return document.lang != "eng" and not content.translation and content.machine_translation is None


def on_screen(project: Project) -> QuerySet[Document]:
    return project.documents.filter(opened_at__gt=timezone.now() - ON_SCREEN).order_by("-opened_at")


def coming_up(project: Project, count: int) -> QuerySet[Document]:
    head = list(queue.waiting(project).values_list("pk", flat=True)[:count])
    return Document.objects.filter(pk__in=head).order_by("-priority", "pk")


def next_to_suggest(project: Project, refresh: bool = True) -> Document | None:
    """Suggestions lean on the glossary, so a new document waits until it is in there."""
    is_ready = Q(pk__lte=project.glossed_through, is_blind=False)
    is_stale = is_ready & ~Q(suggestions__version=project.suggestions_version)
    document = on_screen(project).filter(is_stale).first()
    if document is None and refresh:
        document = coming_up(project, FRESH_AHEAD).filter(is_stale).first()
    return document or coming_up(project, PREPARED_AHEAD).filter(is_ready, suggestions=None).first()


def is_anybody_waiting(project: Project) -> bool:
    """Whether a document on a screen, or at the head of the queue, lacks fresh suggestions or its reading."""
    document = next_to_suggest(project)
    return _is_urgent(project, document) or next_to_read(project, to_suggest=document) is not None


def _is_urgent(project: Project, document: Document | None) -> bool:
    if document is None:
        return False
    return on_screen(project).contains(document) or coming_up(project, FRESH_AHEAD).contains(document)


def next_to_read(project: Project, to_suggest: Document | None) -> Document | None:
    """One to read in context before the next one that is `to_suggest`, which is read with its suggestions."""
    if not encoder_setting():
        return None
    is_unread = Q(pk__lte=project.glossed_through) & ~Q(context_reading__glossary=project.glossary)
    if document := on_screen(project).filter(is_unread).first():
        return document
    if _is_urgent(project, to_suggest):
        return None
    return coming_up(project, FRESH_AHEAD).filter(is_unread).first()


def next_to_translate(project: Project) -> Document | None:
    lacking = Q(content__translation="", content__machine_translation__isnull=True) & ~Q(lang="eng")
    return on_screen(project).filter(lacking).first() or coming_up(project, FRESH_AHEAD).filter(lacking).first()
