"""JSON lines, checked against a pydantic model."""

import json
from collections.abc import Iterator
from typing import Annotated, Any, TypeVar

import regex
from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, from_json

from edl_core.formats.limits import MAX_LINE_CHARACTERS
from edl_core.formats.source import Source

_ARRAY_OR_INDENTED_OBJECT = regex.compile(r"\s*(\[\s*\{|\{\s*[\r\n])")


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("has a NUL character, which cannot be stored")
    return text


Text = Annotated[str, AfterValidator(_storable)]


class Record(BaseModel):
    """Field names may have any letter case, null means absent, and unknown fields are passed over."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key.strip().lower(): value for key, value in data.items() if value is not None}


Model = TypeVar("Model", bound=Record)


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    """A file that is one JSON array, or one indented object, counts its records in place of lines."""
    if not _ARRAY_OR_INDENTED_OBJECT.match(source.head):
        return source.lines()
    try:
        whole = from_json(source.whole(MAX_LINE_CHARACTERS))
    except ValueError as error:
        raise source.error(f"is not JSON ({error}). Each line must hold one whole {{...}}.") from error
    records = whole if isinstance(whole, list) else [whole]
    return enumerate(map(json.dumps, records), start=1)


def read_records(source: Source, model: type[Model]) -> Iterator[tuple[int, Model]]:
    """Each good record with its line number. Bad ones go to the source's errors."""
    for number, line in _lines(source):
        if not line.strip():
            continue
        try:
            yield number, model.model_validate_json(line)
        except ValidationError as error:
            source.refuse(_message(error.errors()[0]), number)


def _message(fault: ErrorDetails) -> str:
    field = ".".join(map(str, fault["loc"]))
    is_not_an_object = fault["type"] == "model_type" and not field
    if fault["type"] == "json_invalid" or is_not_an_object:
        return "is not a JSON object. Each line must hold one whole {...}."
    message = fault["msg"].removeprefix("Value error, ")
    return f"“{field}”: {message}." if field else f"{message}."
