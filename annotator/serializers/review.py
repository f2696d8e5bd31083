"""Disputes, the consistency check's findings, and annotators' questions."""

from rest_framework import serializers

from annotator.limits import MAX_ANSWER_LENGTH
from annotator.models import Document, Finding, Question
from annotator.serializers.common import SearchQuery


class DisputedDocumentSerializer(serializers.ModelSerializer):
    waiting = serializers.IntegerField(
        source="tied_sentences", help_text="The disputed sentences that the vote cannot settle."
    )

    class Meta:
        model = Document
        fields = ["id", "name", "disputed", "waiting", "flagged", "is_gold"]


class DisputeQuery(SearchQuery):
    only_waiting = serializers.BooleanField(default=False, help_text="Only those that the vote cannot settle.")


class FindingSerializer(serializers.ModelSerializer):
    class Meta:
        model = Finding
        fields = ["id", "document", "start", "end", "kind", "text", "reason", "held", "proposed"]


class FindingQuery(SearchQuery):
    kind = serializers.ChoiceField(["", *Finding.Kind.values], default="", allow_blank=True)


class QuestionSerializer(serializers.ModelSerializer):
    document = serializers.IntegerField(source="layer.document_id")
    author = serializers.CharField(source="layer.name")

    class Meta:
        model = Question
        fields = ["id", "document", "author", "sentence", "text", "answer", "created_at"]


class AnswerSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=MAX_ANSWER_LENGTH)
