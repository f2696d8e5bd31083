from rest_framework import serializers

from annotator.models import Layer
from annotator.serializers.common import MAX_LAYER_NAME_LENGTH
from annotator.serializers.typed import TypedField, TypedSerializer
from annotator.services.layers import edits, slots

MAX_EDITS = 500


class LayerSerializer(serializers.ModelSerializer):
    class Meta:
        model = Layer
        fields = ["document", "name", "revision", "updated_at", "finished_at"]


class LayerChoiceSerializer(serializers.Serializer):
    of = serializers.CharField(
        default=None,
        allow_null=True,
        max_length=MAX_LAYER_NAME_LENGTH,
        help_text="A person's name, or (adjudicated).",
    )


class EditsSerializer(serializers.Serializer):
    # Each edit is checked by the service that applies it, so that an invalid one does not stop the rest.
    edits = serializers.ListField(
        child=TypedField(slots.EditRequest), max_length=MAX_EDITS, help_text="docs/api.md describes them."
    )
    user = serializers.IntegerField(required=False, help_text="If given, the call fails for anybody else.")


class EditResultSerializer(TypedSerializer):
    """What became of one edit."""

    shape = edits.Result


class EditResultsSerializer(serializers.Serializer):
    results = EditResultSerializer(many=True, help_text="One for each edit, in the same order.")
