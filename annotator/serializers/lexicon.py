from rest_framework import serializers

from annotator.limits import MAX_ROW_ID
from annotator.models import Note
from annotator.serializers.common import column_length, optional_text
from edl_core.reading.notes import NOTE_KINDS


class NoteSerializer(serializers.ModelSerializer):
    class Meta:
        model = Note
        fields = ["kind", "word", "value", "lang", "author", "updated_at"]


class NewNoteSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(list(NOTE_KINDS))
    word = serializers.CharField(max_length=column_length(Note, "word"))
    value = optional_text(column_length(Note, "value"), help_text="With none, the note is deleted.")
    lang = optional_text(column_length(Note, "lang"))
    document = serializers.IntegerField(
        default=None, allow_null=True, min_value=1, max_value=MAX_ROW_ID, help_text="The one that it is written in."
    )
