from rest_framework import serializers as s

from annotator.models import Document, Export, Job, Membership, ModelVersion, Note, Project, Role, Upload
from edl_core.reading.notes import NOTE_KINDS


class ProjectData(s.ModelSerializer):
    lang = s.CharField(max_length=100)
    types = s.ListField(child=s.CharField(), required=False)

    class Meta:
        model = Project
        fields = [
            "id",
            "name",
            "lang",
            "genre",
            "types",
            "guidelines",
            "translation_model",
            "live_model",
            "is_pinned",
        ]
        read_only_fields = ["live_model", "is_pinned"]


class DocumentData(s.ModelSerializer):
    class Meta:
        model = Document
        fields = ["id", "project", "name", "lang", "genre", "sentence_count", "is_taken"]


class JobData(s.ModelSerializer):
    class Meta:
        model = Job
        fields = [
            "id",
            "kind",
            "subject",
            "state",
            "stage",
            "done",
            "total",
            "message",
            "problems",
            "created_at",
        ]


class MemberData(s.ModelSerializer):
    username = s.CharField(source="user.username")

    class Meta:
        model = Membership
        fields = ["username", "role"]


class ModelData(s.ModelSerializer):
    class Meta:
        model = ModelVersion
        exclude = ["folder_name", "revisions"]


class ExportData(s.ModelSerializer):
    class Meta:
        model = Export
        fields = ["id", "format", "summary", "notes", "created_at"]
        read_only_fields = ["summary", "notes"]


class NoteData(s.ModelSerializer):
    author = s.CharField(source="author.username", read_only=True)
    kind = s.ChoiceField(list(NOTE_KINDS))
    lang = s.CharField(max_length=3, required=False)
    value = s.CharField(max_length=300, allow_blank=True)

    class Meta:
        model = Note
        fields = ["kind", "word", "value", "lang", "author", "updated_at"]


class UploadInput(s.Serializer):
    file = s.FileField(allow_empty_file=True)
    kind = s.ChoiceField(Upload.Kind.values, default=Upload.Kind.DOCUMENTS)


class InvitationInput(s.Serializer):
    role = s.ChoiceField(Role.values, default=Role.ANNOTATOR)


class TrainingInput(s.Serializer):
    preset = s.CharField(default="quick")


class EditsInput(s.Serializer):
    edits = s.ListField(max_length=500)
    user = s.IntegerField(required=False)


class SpanInput(s.Serializer):
    start = s.IntegerField(min_value=0)
    end = s.IntegerField(min_value=1)
    type = s.CharField(default="", allow_blank=True)
    translation = s.CharField(default="", allow_blank=True, max_length=300)
    everywhere = s.BooleanField(default=False)


class SearchInput(s.Serializer):
    q = s.CharField(max_length=300)
    type = s.CharField(default="", allow_blank=True)
    limit = s.IntegerField(default=20, min_value=1, max_value=200)
    offset = s.IntegerField(default=0, min_value=0, max_value=10**9)
