"""The list of places where the silver corpus differs from itself, and fixing them. The job is in checking.py."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from annotator.models import Finding, Job, Project
from annotator.services import adjudication, jobs, upkeep


def request_check(project: Project, user: User) -> Job:
    return jobs.enqueue(Job.Kind.CHECK, project, user)


def findings(project: Project, q: str = "", kind: str = "") -> QuerySet[Finding]:
    found = project.findings.filter(is_dismissed=False, text__icontains=q).select_related("document__content")
    return found.filter(kind=kind) if kind else found


@transaction.atomic
def fix(finding: Finding, user: User) -> None:
    """Take what it proposes."""
    adjudication.fix(user, finding.document, (finding.start, finding.end), finding.held, finding.proposed)
    finding.project.findings.filter(document=finding.document, start=finding.start, end=finding.end).delete()
    upkeep.learned_something(finding.project)


def dismiss(finding: Finding) -> None:
    """It is right as it is. A later check does not bring it up again."""
    Finding.objects.filter(pk=finding.pk).update(is_dismissed=True)
