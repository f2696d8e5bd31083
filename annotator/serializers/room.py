"""What the room asks about a document, and about a span or a word in it."""

from rest_framework import serializers

from annotator.models import Mention
from annotator.serializers.common import MAX_OFFSET, MAX_QUERY_LENGTH, MAX_TYPE_LENGTH, column_length, optional_text
from annotator.serializers.layers import LayerChoiceSerializer

MAX_VERSION_LENGTH = 300
MAX_SUGGESTIONS_VERSION_LENGTH = 10_000
"""In adjudication, the version of the suggestions has a number for each layer on the document."""
DEFAULT_CONCORDANCE_LINES = 20
MAX_CONCORDANCE_LINES = 200


class RoomStateQuery(LayerChoiceSerializer):
    """The version of each part that the caller has already."""

    reading = optional_text(MAX_VERSION_LENGTH)
    suggestions = optional_text(MAX_SUGGESTIONS_VERSION_LENGTH)
    layer = optional_text(MAX_VERSION_LENGTH)


class SpanQuery(LayerChoiceSerializer):
    start = serializers.IntegerField(min_value=0)
    end = serializers.IntegerField(min_value=1)
    type = optional_text(MAX_TYPE_LENGTH)
    translation = optional_text(column_length(Mention, "translation"))
    everywhere = serializers.BooleanField(default=False)


class ConcordanceQuery(serializers.Serializer):
    q = serializers.CharField(max_length=MAX_QUERY_LENGTH)
    blind = serializers.BooleanField(default=False)
    limit = serializers.IntegerField(default=DEFAULT_CONCORDANCE_LINES, min_value=1, max_value=MAX_CONCORDANCE_LINES)
    offset = serializers.IntegerField(default=0, min_value=0, max_value=MAX_OFFSET)
