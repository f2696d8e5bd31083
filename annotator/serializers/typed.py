"""Lets the schema describe an answer by the Python type that a service gives it, so that it is written only once.

These check and convert nothing. `api/type_schemas.py` turns their types into OpenAPI.
"""

from typing import Any, get_type_hints

from rest_framework import serializers


class TypedField(serializers.Field):
    """A value that is passed on as it is, and described by a type hint."""

    def __init__(self, hint: Any, **options: Any) -> None:
        super().__init__(**options)
        self.hint = hint

    def run_validation(self, data: Any = None) -> Any:
        return data

    def to_representation(self, value: Any) -> Any:
        return value


class TypedSerializer(serializers.Serializer):
    """Has a field for each key of `shape`, a TypedDict or a NamedTuple, besides those that it declares."""

    shape: type

    def get_fields(self) -> dict[str, serializers.Field]:
        fields = super().get_fields()
        optional_keys = getattr(self.shape, "__optional_keys__", ())
        for name, hint in get_type_hints(self.shape).items():
            fields[name] = TypedField(hint, required=name not in optional_keys)
        return fields
