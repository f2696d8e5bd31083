"""What the API gives."""

from rest_framework import serializers as s

from annotator import models
from annotator.services.projects import projects


class ProjectData(s.ModelSerializer):
    lang = s.CharField(max_length=100)
    types = s.ListField(child=s.CharField(), required=False)
    chosen_keys = s.DictField(child=s.CharField(allow_blank=True), required=False)

    class Meta:
        model = models.Project
        read_only_fields = ["live_model", "is_pinned", "kb", "topics", "presets"]
        fields = ["id", "lang", *projects.EDITABLE, *read_only_fields]


class DocumentData(s.ModelSerializer):
    class Meta:
        model = models.Document
        fields = [
            "id",
            "project",
            "name",
            "lang",
            "genre",
            "opening",
            "sentence_count",
            "topic",
            "duplicate_of",
            "is_blind",
            "is_open",
        ]


class DisputedData(s.ModelSerializer):
    waiting = s.IntegerField(source="tied_sentences", help_text="Those of them that the vote cannot settle.")

    class Meta:
        model = models.Document
        fields = ["id", "name", "disputed", "waiting", "flagged", "is_gold"]


class LayerData(s.ModelSerializer):
    class Meta:
        model = models.Layer
        fields = ["document", "name", "revision", "updated_at", "finished_at"]


class JobData(s.ModelSerializer):
    class Meta:
        model = models.Job
        fields = [
            "id",
            "project",
            "kind",
            "subject",
            "state",
            "stage",
            "done",
            "total",
            "message",
            "problems",
            "result",
            "created_at",
        ]


class UploadData(s.ModelSerializer):
    documents = s.IntegerField(source="documents.count", read_only=True, help_text="The documents that it added.")
    size = s.IntegerField(source="entry_count", help_text="The lexicon entries that it added.")

    class Meta:
        model = models.Upload
        exclude = ["folder_name", "digest", "entry_count"]


class MemberData(s.ModelSerializer):
    username = s.CharField(source="user.username")

    class Meta:
        model = models.Membership
        fields = ["username", "role"]


class ModelData(s.ModelSerializer):
    trouble = s.CharField(source="unusable_reason", help_text="Why it cannot be used, if it cannot.")

    class Meta:
        model = models.ModelVersion
        exclude = ["folder_name", "revisions", "unusable_reason"]


class ExportData(s.ModelSerializer):
    class Meta:
        model = models.Export
        exclude = ["file_name", "card"]


class NoteData(s.ModelSerializer):
    class Meta:
        model = models.Note
        fields = ["kind", "word", "value", "lang", "author", "updated_at"]


class QuestionData(s.ModelSerializer):
    document = s.IntegerField(source="layer.document_id")
    author = s.CharField(source="layer.name")

    class Meta:
        model = models.Question
        fields = ["id", "document", "author", "sentence", "text", "answer", "created_at"]


class FindingData(s.ModelSerializer):
    class Meta:
        model = models.Finding
        exclude = ["project", "is_dismissed"]


class ScoreData(s.ModelSerializer):
    class Meta:
        model = models.Score
        exclude = ["errors"]


class KnowledgeBaseData(s.ModelSerializer):
    class Meta:
        model = models.KnowledgeBase
        fields = ["id", "name", "size", "created_at"]


class RelinkData(s.ModelSerializer):
    class Meta:
        model = models.Relink
        exclude = ["project", "places"]


class MentionData(s.ModelSerializer):
    document = s.IntegerField(source="layer.document_id")
    author = s.CharField(source="layer.name")

    class Meta:
        model = models.Mention
        fields = ["id", "document", "author", "start", "end", "type", "mention_type", "translation", "link"]


class EntityData(s.Serializer):
    id = s.CharField()
    name = s.CharField()
    type = s.CharField()
    description = s.CharField()
    probability = s.FloatField(required=False)


class LinkData(s.Serializer):
    link = s.CharField()
    name = s.CharField()
    type = s.CharField()
    description = s.CharField()
    mentions = s.IntegerField()
    offer = EntityData(allow_null=True)


class ErrorData(s.Serializer):
    id = s.IntegerField(help_text="The document's.")
    document = s.CharField()
    start = s.IntegerField()
    end = s.IntegerField()
    text = s.CharField()
    kind = s.CharField()
    gold = s.CharField()
    system = s.CharField()
    system_start = s.IntegerField(allow_null=True)
    system_end = s.IntegerField(allow_null=True)
    system_text = s.CharField()
    gold_entity = s.CharField()
    system_entity = s.CharField()
