"""The fields and limits that several serializers share."""

from typing import Any

from django.db import models
from rest_framework import serializers

from annotator.limits import MAX_QUERY_LENGTH, MAX_ROW_ID
from annotator.models import Layer, Mention, Project, Upload
from edl_core.errors import EdlError
from edl_core.text import language_code


def column_length(model: type[models.Model], field_name: str) -> int:
    """How many characters a column holds, so that the API takes no more than can be stored."""
    field: Any = model._meta.get_field(field_name)
    return int(field.max_length)


MAX_KEYWORDS_LENGTH = column_length(Project, "keywords")
MAX_LAYER_NAME_LENGTH = column_length(Layer, "name")
MAX_TYPE_LENGTH = column_length(Mention, "type")
MAX_USERNAME_LENGTH = column_length(Upload, "author")
MAX_LANGUAGE_NAME_LENGTH = 100
MAX_IDS = 10_000
MAX_OFFSET = 10**9


def optional_text(max_length: int, help_text: str | None = None) -> serializers.CharField:
    """A field that is the empty string if it is left out."""
    return serializers.CharField(default="", allow_blank=True, max_length=max_length, help_text=help_text)


def optional_ids() -> serializers.ListField:
    """A field that is the empty list if it is left out."""
    one_id = serializers.IntegerField(min_value=0, max_value=MAX_ROW_ID)
    return serializers.ListField(child=one_id, default=list, max_length=MAX_IDS)


class LanguageField(serializers.CharField):
    """Takes a language's name or code, and gives its three-letter code."""

    def to_internal_value(self, data: str) -> str:
        try:
            return language_code(super().to_internal_value(data))
        except EdlError as error:
            raise serializers.ValidationError(str(error)) from error


class SearchQuery(serializers.Serializer):
    q = optional_text(MAX_QUERY_LENGTH)
