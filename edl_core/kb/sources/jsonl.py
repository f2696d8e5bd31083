"""Our own form: an entity a line."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import AfterValidator, Field

from edl_core.formats import Source
from edl_core.formats.records import Record, Text, read_records
from edl_core.kb.entity import Entity, alias_language
from edl_core.kb.ids import id_in
from edl_core.text import NIL


class _Entity(Record):
    id: Text = Field(min_length=1, max_length=200, pattern=r"^\S+$")
    name: Text = Field(min_length=1)
    type: Annotated[Text, AfterValidator(lambda name: name.strip().upper())] = ""
    description: Text = ""
    text: Text = ""
    popularity: float = Field(0.0, allow_inf_nan=False)
    aliases: dict[str, list[Text]] = {}
    links: tuple[Text, ...] = ()
    same_as: tuple[Text, ...] = ()


def read(source: Source, languages: Collection[str]) -> Iterator[Entity]:
    for line, record in read_records(source, _Entity):
        if record.id.startswith(NIL):
            source.refuse(f"an entity's id cannot start with {NIL}, which means “not in the KB”.", line)
            continue
        aliases = {
            lang: own for lang, own in record.aliases.items() if not languages or alias_language(lang) in languages
        }
        same_as = tuple(map(id_in, (record.id, *record.same_as)))
        yield replace(Entity(**dict(record)), aliases=aliases, same_as=same_as)
