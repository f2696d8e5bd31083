from rest_framework import serializers

from annotator.models import Score
from annotator.serializers.common import MAX_LAYER_NAME_LENGTH
from annotator.services.review import scores


class ScoreSerializer(serializers.ModelSerializer):
    class Meta:
        model = Score
        fields = ["id", "project", "system", "documents", "names", "has_links", "results", "notes", "created_at"]


class NewScoreSerializer(serializers.Serializer):
    system = serializers.CharField(
        default=scores.MODEL, max_length=MAX_LAYER_NAME_LENGTH, help_text="(model), (vote), or a person's name."
    )


class ScoreErrorSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="The document's.")
    document = serializers.CharField()
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    text = serializers.CharField()
    kind = serializers.CharField()
    gold = serializers.CharField()
    system = serializers.CharField()
    system_start = serializers.IntegerField(allow_null=True)
    system_end = serializers.IntegerField(allow_null=True)
    system_text = serializers.CharField()
    gold_entity = serializers.CharField()
    system_entity = serializers.CharField()
