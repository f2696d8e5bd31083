"""The list of places where the silver corpus differs from itself, and fixing them."""

from django.contrib.auth.models import User
from django.db.models import QuerySet

from annotator.job_kinds import JobKind
from annotator.models import Finding, Job, Project
from annotator.services import locks
from annotator.services.jobs import runs
from annotator.services.review import fixes
from annotator.services.schedule import changes
from edl_core.errors import EdlError


def request_check(project: Project, user: User) -> Job:
    return runs.enqueue(JobKind.CONSISTENCY, project, user)


def findings(project: Project, q: str = "", kind: str = "") -> QuerySet[Finding]:
    found = project.findings.filter(is_dismissed=False, text__icontains=q).select_related("document__content")
    if kind:
        found = found.filter(kind=kind)
    return found


def fix(finding: Finding, user: User) -> None:
    """Make the change that the finding proposes."""
    with locks.changing(finding.project_id):
        current = Finding.objects.filter(pk=finding.pk).select_related("document__content").first()
        if current is None:
            raise EdlError("That place has been fixed or checked again meanwhile.")
        span = (current.start, current.end)
        fixes.fix(user, current.document, span, expected=current.held, value=current.proposed)
        Finding.objects.filter(document=current.document, start=current.start, end=current.end).delete()
        changes.aids_changed(current.project)


def dismiss(finding: Finding) -> None:
    """Record that the place is right as it is. A later check does not bring it up again."""
    with locks.changing(finding.project_id):
        # A check that ended meanwhile has another row for the same place.
        at_place = Finding.objects.filter(document=finding.document_id, start=finding.start, end=finding.end)
        at_place.update(is_dismissed=True)
