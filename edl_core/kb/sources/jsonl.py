"""This project's own format: one entity on each line, as a JSON object."""

from collections.abc import Collection, Iterator
from typing import Annotated

from pydantic import AfterValidator, Field

from edl_core.formats import Source
from edl_core.formats.records import Record, Text, read_records
from edl_core.kb.entity import Entity, wanted_aliases
from edl_core.kb.ids import LONGEST_ID, id_in
from edl_core.text import NIL


class _EntityRecord(Record):
    id: Text = Field(min_length=1, max_length=LONGEST_ID, pattern=r"^\S+$")
    name: Text = Field(min_length=1)
    type: Annotated[Text, AfterValidator(lambda name: name.strip().upper())] = ""
    description: Text = ""
    text: Text = ""
    popularity: float = Field(0.0, allow_inf_nan=False)
    aliases: dict[str, list[Text]] = {}
    links: tuple[Text, ...] = ()
    same_as: tuple[Text, ...] = ()


def read(source: Source, languages: Collection[str]) -> Iterator[Entity]:
    for line, record in read_records(source, _EntityRecord):
        if record.id.startswith(NIL):
            source.refuse(f"an entity's id cannot start with {NIL}, which means “not in the KB”.", line)
            continue
        yield Entity(
            id=record.id,
            name=record.name,
            type=record.type,
            description=record.description,
            popularity=record.popularity,
            text=record.text,
            links=record.links,
            aliases=wanted_aliases(record.aliases, languages),
            # Its id may itself be an address or a code that stands for a global id.
            same_as=tuple(map(id_in, [record.id, *record.same_as])),
        )
