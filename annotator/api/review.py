"""Adjudication, consistency and questions."""

from typing import Any

from rest_framework.request import Request

from annotator.api import shapes
from annotator.api.base import operation, user_of
from annotator.models import Finding, Job, Project, Question, Role
from annotator.serializers import inputs
from annotator.services.layers import questions
from annotator.services.review import adjudication, consistency, stats

JUDGE = Role.ADJUDICATOR


@operation("GET projects/<int:pk>/disputes/", JUDGE, inputs.DisputeFilter, shapes.DisputedData, is_list=True)
def list_disputes(request: Request, project: Project, **wanted: Any) -> Any:
    """The documents to adjudicate

    Read one with `of=(adjudicated)`, and send edits with `"layer": "adjudicated"`.
    """
    stats.summary_of(project)
    stats.catch_up(project)
    return adjudication.to_adjudicate(project, **wanted)


@operation("GET projects/<int:pk>/findings/", JUDGE, inputs.FindingFilter, shapes.FindingData, is_list=True)
def list_findings(request: Request, project: Project, **wanted: str) -> Any:
    """What the last consistency check found"""
    return consistency.findings(project, **wanted)


@operation("POST projects/<int:pk>/findings/", JUDGE, gives=shapes.JobData, status=202)
def check_consistency(request: Request, project: Project) -> Job:
    """Check again"""
    return consistency.request_check(project, user_of(request))


@operation("POST findings/<int:pk>/", JUDGE)
def fix_finding(request: Request, finding: Finding) -> None:
    """Take what a finding proposes"""
    consistency.fix(finding, user_of(request))


@operation("DELETE findings/<int:pk>/", JUDGE)
def dismiss_finding(request: Request, finding: Finding) -> None:
    """Say that the place is right as it is"""
    consistency.dismiss(finding)


@operation("GET projects/<int:pk>/questions/", Role.ANNOTATOR, inputs.Query, shapes.QuestionData, is_list=True)
def list_questions(request: Request, project: Project, q: str) -> Any:
    """Annotators' questions, those with no answer first

    An annotator gets only their own, those with an answer first.
    """
    return questions.visible_to(user_of(request), project, q)


@operation("PUT questions/<int:pk>/answer/", JUDGE, inputs.Answer)
def answer_question(request: Request, question: Question, text: str) -> None:
    """Answer one"""
    questions.answer(question, text)
