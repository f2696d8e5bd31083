"""Tells people what the engine and the jobs are doing."""

import time
from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.timesince import timesince

from annotator.job_kinds import JobKind
from annotator.models import Job, Project
from annotator.services.jobs import runs, workers
from annotator.services.schedule import prefetch
from edl_core.pretrained import encoder_setting

_AIDS = (JobKind.IMPORT, JobKind.GLOSSARY, JobKind.SUGGEST, JobKind.DAY_ZERO, JobKind.TRANSLATE, JobKind.TRAIN)
_UNSEEN = (JobKind.STATS, JobKind.TAG_TEXT, JobKind.PREVIEW, JobKind.TAG_CHUNK)


def active_jobs(project: Project) -> QuerySet[Job]:
    return project.jobs.filter(state__in=Job.ACTIVE).order_by()


def engine_status(
    project: Project, is_glossed: bool = True, has_suggestions: bool = True, is_stale: bool = False
) -> dict[str, Any]:
    """Where suggestions come from just now, in a few words and in a sentence."""
    active = set(active_jobs(project).filter(kind__in=_AIDS).values_list("kind", flat=True))

    def status(label: str, detail: str = "", is_warning: bool = False) -> dict[str, Any]:
        return {"label": label, "detail": detail, "warning": is_warning, "busy": not (is_glossed and has_suggestions)}

    if workers.lack_a_worker(active):
        return status(
            "No worker is running",
            "Glosses and suggestions wait until one starts. Edits are still saved.",
            True,
        )
    if not is_glossed and (failed := runs.recent_failure(project, JobKind.GLOSSARY, prefetch.RETRY_AFTER)):
        return status("No glosses", f"{failed.message or 'Glossing was cancelled.'} It will be tried again.", True)
    if not is_glossed:
        return status("Preparing glosses…", "They will appear here in a moment, and suggestions after them.")
    if not has_suggestions:
        return status("Preparing suggestions…", "They will appear here in a moment.")
    if (last := project.jobs.filter(kind=JobKind.SUGGEST).exclude(state__in=Job.ACTIVE).first()) and (
        trouble := last.message or " ".join(last.problems)
    ):
        return status("Suggestions are limited", trouble, True)
    if is_stale and JobKind.SUGGEST in active:
        return status("Updating suggestions…", "The sentence that you are on keeps those that it has.")
    newest = project.models.defer("revisions").first()
    if newest and newest.unusable_reason and newest != project.live_model:
        in_use = project.live_model or "the day-zero tagger, or known names,"
        return status(
            f"{newest} cannot be used", f"{newest.unusable_reason} Suggestions come from {in_use} meanwhile.", True
        )
    if model := project.live_model:
        is_new = timezone.now() - model.created_at < timedelta(minutes=1)
        when = "just now" if is_new else f"{timesince(model.created_at, depth=1)} ago"
        return status(f"{model}, {'retraining…' if JobKind.TRAIN in active else f'trained {when}'}")
    by_names = "Suggestions come from the knowledge base's names, the team's names and designators."
    if not encoder_setting():
        return status("Suggesting from names", f"No encoder is set. {by_names}")
    if JobKind.DAY_ZERO in active:
        return status("Tagger on its way…", f"The encoder is being downloaded and prepared. {by_names}")
    if (last := project.jobs.filter(kind=JobKind.DAY_ZERO).first()) and last.state != Job.State.DONE:
        return status("No encoder: suggesting from names", f"{last.message} {by_names}", True)
    return status(
        "Day-zero tagger",
        "It has seen none of this project's work yet, and learns from each finished document.",
    )


def recent_engine_status(project: Project, *facts: bool) -> dict[str, Any]:
    """For the rooms' polls, which share one that is up to two seconds old."""
    return dict(_status_at(int(time.monotonic() / 2), project.suggestions_version, project, *facts))


@lru_cache(maxsize=256)
def _status_at(tick: int, suggestions_version: int, project: Project, *facts: bool) -> dict[str, Any]:
    return engine_status(project, *facts)


def jobs_to_show(project: Project, kind: str = "") -> list[Job]:
    """What is under way, what people asked for lately, and the app's own jobs only if they last failed."""
    recent = list((project.jobs.filter(kind=kind) if kind else project.jobs.exclude(kind__in=_UNSEEN))[:60])
    latest = {job.kind: job for job in reversed(recent)}
    shown = [
        job
        for job in recent
        if job.is_active or job.user_id or (latest[job.kind] is job and (kind or job.state == Job.State.FAILED))
    ]
    ended = [job for job in shown if not job.is_active]
    # However many files came at once, the ones with faults must be seen.
    imports = project.jobs.filter(kind=JobKind.IMPORT, heard_at__gt=timezone.now() - timedelta(days=1))
    faulty = [] if kind else list(imports.filter(Q(state=Job.State.FAILED) | ~Q(problems=[]))[:50])
    listed = sorted({*ended[: 1 if kind else 6], *faulty}, key=lambda job: -job.pk)
    return [job for job in reversed(shown) if job.is_active][:8] + listed
