"""The shape of an edit.

A layer is a set of slots, each empty or holding one value:

    span:12-19    a mention's fields, or "rejected"
    sentence:3    "done" or "skipped"
    question:3    a note for the lead

An edit is a list of changes, each with a slot's value `before` and `after`. It is applied whole, once, and
only if every slot still holds its `before` (or already its `after`). Undoing is the same edit, reversed.
"""

from typing import Annotated, Any, Literal, Self
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, model_validator

from annotator.models import Review
from edl_core.formats.records import Text
from edl_core.text import Mention

MAX_CHANGES = 5000


class MentionValue(BaseModel):
    model_config = ConfigDict(extra="forbid")

    type: Text
    mention_type: Literal["NAM", "NOM"] = "NAM"
    translation: Text = Field("", max_length=300)
    link: Annotated[Text, Field(min_length=1, max_length=200)] | None = None
    origin: Text = Field("manual", max_length=20)
    model: int | None = Field(None, ge=0, lt=2**31)


def value_of(mention: Mention) -> dict[str, Any]:
    """An engine's mention as a slot holds it."""
    told = {name: getattr(mention, name) for name in ("type", "mention_type", "translation", "origin")}
    return told | {"link": mention.kb_id, "model": None}


Value = MentionValue | Annotated[Text, Field(min_length=1, max_length=2000)] | None


class Change(BaseModel):
    document: int | None = Field(None, ge=0, lt=2**63)
    """If it is not the edit's own."""
    slot: str = Field(pattern=r"^(span:[0-9]{1,9}-[0-9]{1,9}|(sentence|question):[0-9]{1,9})$")
    before: Value = None
    after: Value = None

    @property
    def kind(self) -> str:
        return self.slot.partition(":")[0]

    @property
    def numbers(self) -> list[int]:
        return [int(number) for number in self.slot.partition(":")[2].split("-")]

    @model_validator(mode="after")
    def _fits_slot(self) -> Self:
        is_mention = isinstance(self.after, MentionValue)
        fits = {
            "span": is_mention or self.after == "rejected",
            "sentence": self.after in (Review.Status.DONE, Review.Status.SKIPPED),
            "question": not is_mention,
        }
        if self.after is not None and not fits[self.kind]:
            raise ValueError(f"that value cannot go in a {self.kind} slot")
        return self


class Request(BaseModel):
    id: UUID
    document: int = Field(ge=0, lt=2**63)
    layer: Literal["own", "adjudicated"] = "own"
    action: Literal["do", "undo", "redo"] = "do"
    label: Text = Field("", max_length=100)
    kb_switches: int | None = Field(None, ge=0, lt=2**31)
    """The project's, when the edit's ids were read. Without it, an id is taken as current if there is such a one."""
    type_renames: int | None = Field(None, ge=0, lt=2**31)
    """How many renames the project had had when the edit's types were read. Without it, likewise."""
    changes: list[Change] = Field(min_length=1, max_length=MAX_CHANGES)

    @model_validator(mode="after")
    def _one_change_a_slot(self) -> Self:
        slots = {(change.document or self.document, change.kind, *change.numbers) for change in self.changes}
        if len(slots) < len(self.changes):
            raise ValueError("a slot is changed twice")
        return self
