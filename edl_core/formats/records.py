"""JSON lines, checked against a pydantic model."""

import json
from collections.abc import Iterator
from typing import Annotated, Any, TypeVar

import regex
from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import from_json

from edl_core.formats.source import MAX_LINE_CHARACTERS, Source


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


R = TypeVar("R", bound=Record)


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    """A file that is one JSON array, or one indented object, counts its records in place of lines."""
    if not regex.match(r"\s*(\[\s*\{|\{\s*[\r\n])", source.head):
        return source.lines()
    try:
        whole = from_json(source.whole(MAX_LINE_CHARACTERS))
    except ValueError as error:
        raise source.error(f"is not JSON ({error}). Each line must hold one whole {{...}}.") from error
    return enumerate(map(json.dumps, whole if isinstance(whole, list) else [whole]), start=1)


def read_records(source: Source, model: type[R]) -> Iterator[tuple[int, R]]:
    """Each good record with its line number. Bad ones go to the source's errors."""
    for number, line in _lines(source):
        if not line.strip():
            continue
        try:
            yield number, model.model_validate_json(line)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            if first["type"] == "json_invalid" or (first["type"] == "model_type" and not where):
                source.refuse("is not a JSON object. Each line must hold one whole {...}.", number)
            else:
                message = first["msg"].removeprefix("Value error, ")
                source.refuse(f"“{where}”: {message}." if where else f"{message}.", number)
