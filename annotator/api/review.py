"""Adjudication, consistency and questions."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import ProjectView, RowView, job_accepted, no_content
from annotator.models import Document, Finding, Question, Role
from annotator.serializers.common import SearchQuery
from annotator.serializers.jobs import JobSerializer
from annotator.serializers.review import (
    AnswerSerializer,
    DisputedDocumentSerializer,
    DisputeQuery,
    FindingQuery,
    FindingSerializer,
    QuestionSerializer,
)
from annotator.services.layers import questions
from annotator.services.review import adjudication, consistency, stats


@extend_schema_view(get=extend_schema(operation_id="list_disputes", parameters=[DisputeQuery]))
class DisputeList(ProjectView, ListAPIView):
    """List the documents to adjudicate.

    Read one with `of=(adjudicated)`, and send edits with `"layer": "adjudicated"`.
    """

    roles = {"GET": Role.ADJUDICATOR}
    serializer_class = DisputedDocumentSerializer

    def get_queryset(self) -> QuerySet[Document]:
        filters = self.validated_query(DisputeQuery)
        # Asking for the summary has a worker count any new work. Meanwhile, the latest documents are counted here.
        stats.summary_of(self.project)
        stats.catch_up(self.project)
        return adjudication.to_adjudicate(self.project, **filters)


class NextDispute(ProjectView):
    roles = {"GET": Role.ADJUDICATOR}

    @extend_schema(operation_id="next_dispute", responses={200: DisputedDocumentSerializer, 204: None})
    def get(self, request: Request, pk: int) -> Response:
        """Get the document that is best to adjudicate next.

        It answers 204 if none is waiting. Right after many edits, more may appear once a job has compared them.
        """
        stats.summary_of(self.project)  # has a worker count any new work
        document = adjudication.next_document(self.project)
        if document is None:
            return no_content()
        return Response(DisputedDocumentSerializer(document).data)


@extend_schema_view(get=extend_schema(operation_id="list_findings", parameters=[FindingQuery]))
class FindingList(ProjectView, ListAPIView):
    """List what the last consistency check found."""

    roles = {"GET": Role.ADJUDICATOR, "POST": Role.ADJUDICATOR}
    serializer_class = FindingSerializer

    def get_queryset(self) -> QuerySet[Finding]:
        return consistency.findings(self.project, **self.validated_query(FindingQuery))

    @extend_schema(operation_id="check_consistency", request=None, responses={202: JobSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Check consistency again."""
        return job_accepted(consistency.request_check(self.project, self.user))


class FindingDetail(RowView[Finding]):
    model = Finding
    roles = {"POST": Role.ADJUDICATOR, "DELETE": Role.ADJUDICATOR}

    @extend_schema(operation_id="fix_finding", request=None, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Take what a finding proposes."""
        consistency.fix(self.get_object(), self.user)
        return no_content()

    @extend_schema(operation_id="dismiss_finding", responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Say that the place is right as it is."""
        consistency.dismiss(self.get_object())
        return no_content()


@extend_schema_view(get=extend_schema(operation_id="list_questions", parameters=[SearchQuery]))
class QuestionList(ProjectView, ListAPIView):
    """List annotators' questions, those with no answer first.

    An annotator gets only their own, those with an answer first.
    """

    roles = {"GET": Role.ANNOTATOR}
    serializer_class = QuestionSerializer

    def get_queryset(self) -> QuerySet[Question]:
        query = self.validated_query(SearchQuery)
        return questions.visible_to(self.user, self.project, query["q"])


class QuestionAnswer(RowView[Question]):
    model = Question
    roles = {"PUT": Role.ADJUDICATOR}

    @extend_schema(operation_id="answer_question", request=AnswerSerializer, responses={204: None})
    def put(self, request: Request, pk: int) -> Response:
        """Answer a question."""
        body = self.validated_body(AnswerSerializer)
        questions.answer(self.get_object(), body["text"])
        return no_content()
