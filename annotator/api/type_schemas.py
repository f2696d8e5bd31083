"""Describes a TypedField in the OpenAPI schema, with the JSON Schema that pydantic makes of its type hint."""

from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import typing_extensions
from drf_spectacular.drainage import warn
from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from annotator.serializers.typed import TypedField

Schema = dict[str, Any]
NULL = {"type": "null"}


class TypedFieldExtension(OpenApiSerializerFieldExtension):
    """drf-spectacular's own reading of type hints will not do: it takes a NamedTuple for an object, not an array."""

    target_class = TypedField

    def map_serializer_field(self, auto_schema: AutoSchema, direction: str) -> Schema:
        adapter: TypeAdapter[Any] = TypeAdapter(_for_pydantic(self.target.hint))
        schemas, definitions = TypeAdapter.json_schemas(
            [("field", "validation", adapter)],
            ref_template="#/components/schemas/{model}",
            schema_generator=_WithoutFieldTitles,
        )
        for name, definition in definitions.get("$defs", {}).items():
            _register(auto_schema, name, _as_openapi(definition))
        schema = _as_openapi(schemas["field", "validation"])
        if self.target.help_text:
            schema = _extensible(schema) | {"description": self.target.help_text}
        return schema


class _WithoutFieldTitles(GenerateJsonSchema):
    """A field's title would only repeat its name."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _register(auto_schema: AutoSchema, name: str, schema: Schema) -> None:
    component = ResolvedComponent(name=name, type=ResolvedComponent.SCHEMA, object=name, schema=schema)
    auto_schema.registry.register_on_missing(component)
    if auto_schema.registry[component].schema != schema:
        warn(f"Two different types in the API's answers are named {name}. Rename one of them.")


def _for_pydantic(hint: Any) -> Any:
    """Before Python 3.12, pydantic takes only the TypedDict of typing_extensions, so each one is remade with that."""
    if is_typeddict(hint):
        return _remade_typed_dict(hint)
    origin = get_origin(hint)
    if origin is None or origin is Literal:
        return hint
    if origin is UnionType:
        origin = Union
    arguments = tuple(_for_pydantic(argument) for argument in get_args(hint))
    if len(arguments) == 1:
        return origin[arguments[0]]
    return origin[arguments]


@cache
def _remade_typed_dict(original: Any) -> Any:
    fields = {}
    for name, hint in get_type_hints(original).items():
        fields[name] = _for_pydantic(hint)
        if name in original.__optional_keys__:
            fields[name] = typing_extensions.NotRequired[fields[name]]
    make_typed_dict: Any = typing_extensions.TypedDict
    remade = make_typed_dict(original.__name__, fields)
    remade.__doc__ = original.__doc__
    return remade


def _as_openapi(part: Any) -> Any:
    """Any part of a JSON Schema in OpenAPI 3.0's older dialect, which has no null type, tuples or constants."""
    if isinstance(part, list):
        return [_as_openapi(item) for item in part]
    if not isinstance(part, dict):
        return part
    schema = {keyword: _as_openapi(value) for keyword, value in part.items()}
    if "const" in schema:
        schema["enum"] = [schema.pop("const")]
    if "prefixItems" in schema:
        schema["items"] = _any_of(schema.pop("prefixItems"))
    if NULL in schema.get("anyOf", []):
        alternatives = [alternative for alternative in schema.pop("anyOf") if alternative != NULL]
        schema |= _extensible(_any_of(alternatives))
        schema["nullable"] = True
    return schema


def _any_of(alternatives: list[Schema]) -> Schema:
    distinct: list[Schema] = []
    for alternative in alternatives:
        if alternative not in distinct:
            distinct.append(alternative)
    if len(distinct) == 1:
        return distinct[0]
    return {"anyOf": distinct}


def _extensible(schema: Schema) -> Schema:
    """In OpenAPI 3.0, any keyword beside a reference is ignored."""
    if "$ref" in schema:
        return {"allOf": [schema]}
    return schema
