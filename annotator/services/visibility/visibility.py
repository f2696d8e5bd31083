"""Which labels may be learned from, or reach a person as an aid. It is decided here and nowhere else.

It goes by what a sentence says, so a copy of it in another document counts the same.

- Nothing that is said of a gold sentence is learned from, or becomes an aid.
- Where two people see a document, nothing that one says of its sentences reaches the other.
- In a blind document, nothing that anybody else has said of any name reaches the annotator.
"""

from bisect import bisect_right
from collections.abc import Collection, Container, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotator.models import (
    ADJUDICATED,
    Document,
    Layer,
    LexiconEntry,
    Mention,
    Note,
    Project,
    Rejection,
    RepeatedEntry,
    SpeakerAnswer,
    Upload,
)
from annotator.services import repeated
from annotator.services.visibility import fingerprints
from edl_core.reading.notes import DESIGNATORS
from edl_core.text import Span

NOTES_ON_NAMES = ("name", *DESIGNATORS)
"""These kinds of note say what is a name, so they are labels too. A gloss or an affix is not."""


@dataclass(frozen=True)
class Visibility:
    """With nothing but its project, it is what models and scores may use."""

    project: Project
    person: str = ""
    """Their own labels always reach them, apart from those on gold sentences in other documents."""
    document: Document | None = None
    """The one at hand, in which only the person's own labels count."""
    is_shared: bool = False
    """Whether another person sees that document too."""
    is_blind: bool = False
    sees_all: bool = False
    """An adjudicator is there to see everybody's work."""
    in_hand: Mapping[int, bool] = field(default_factory=dict)
    """The documents that the person is annotating while another does too, each with whether it is blind."""
    held_out: Collection[int] = ()
    """Documents that a model will be scored on, so that it must not use the notes that were written in them."""

    @property
    def hides_work(self) -> bool:
        """Whether it hides more than the gold set."""
        return self.is_blind or self.is_shared or bool(self.in_hand)

    def labels(self, rows: QuerySet[Mention] | QuerySet[Rejection], *fields: str) -> Iterator[tuple[Any, ...]]:
        """Those fields of the mentions or rejections that may be used."""
        for document, start, author, *values in rows.values_list("layer__document", "start", "layer__name", *fields):
            if self.allows(document, start, author):
                yield tuple(values)

    def allows(self, document: int, start: int, author: str) -> bool:
        if self.sees_all:
            return True
        is_their_own = author == self.person
        if self.document and document == self.document.pk:
            return is_their_own
        if self.is_gold(document, start):
            return False
        return is_their_own or not (self.is_blind or self._shared.has(document, start))

    def notes(self) -> QuerySet[Note]:
        """A note counts as a label on the document in which it was written."""
        return self.project.notes.filter(self._note_rule.condition())

    def note_values(self, lang: str) -> list[tuple[str, ...]]:
        """The kind, key, value and author of each of those notes in one language."""
        return _note_values(self.project.pk, lang, self._note_rule)

    @property
    def _note_rule(self) -> "_NoteRule":
        return _NoteRule(
            person=self.person,
            sees_all=self.sees_all,
            is_blind=self.is_blind,
            blind_documents=frozenset(pk for pk, is_blind in self.in_hand.items() if is_blind),
            withheld_documents=frozenset([*self.in_hand, *self.held_out]),
        )

    def speaker_answers(self) -> Iterator[SpeakerAnswer]:
        """The oldest first. A speaker is no annotator, so only what they said of a gold sentence is hidden."""
        for answer in SpeakerAnswer.objects.filter(sheet__project=self.project).select_related("document"):
            if answer.document_id is None or not self.is_gold(answer.document_id, answer.start):
                yield answer

    def is_gold(self, document: int, offset: int) -> bool:
        """Whether this place is in a gold document, or in a copy of one of its sentences."""
        return self._gold.has(document, offset)

    def lexicon_entries(self) -> QuerySet[LexiconEntry]:
        """A list of typed names that came only with the gold set, as Dragonfly's do, repeats its labels."""
        repeats = RepeatedEntry.objects.filter(entry=OuterRef("pk")).exclude(upload__use=Upload.Use.GOLD)
        is_usable = Q(type="") | ~Q(upload__use=Upload.Use.GOLD) | Exists(repeats)
        return LexiconEntry.objects.filter(is_usable, upload__project=self.project)

    def withheld_sentences(self) -> set[int]:
        """The fingerprints of those that no model of this project may learn from, wherever it finds them."""
        fingerprints.catch_up(self.project)
        return set(fingerprints.of_documents(self.project.documents.filter(is_gold=True)))

    @cached_property
    def _gold(self) -> "_Sentences":
        return self._sentences_of(self.project.documents.filter(is_gold=True))

    @cached_property
    def _shared(self) -> "_Sentences":
        shared = set(self.in_hand)
        if self.document and self.is_shared:
            shared.add(self.document.pk)
        return self._sentences_of(self.project.documents.filter(pk__in=shared))

    def _sentences_of(self, documents: QuerySet[Document]) -> "_Sentences":
        ids = set(documents.order_by().values_list("pk", flat=True))
        if not ids:
            return _Sentences(ids, {})
        fingerprints.catch_up(self.project, also=self.document)
        return _Sentences(ids, fingerprints.copies_of(self.project, documents))


class _NoteRule(NamedTuple):
    person: str
    sees_all: bool
    is_blind: bool
    blind_documents: frozenset[int]
    """Others' notes in these are hidden."""
    withheld_documents: frozenset[int]
    """Others' notes on names in these are hidden."""

    def condition(self) -> Q:
        if self.sees_all:
            return Q()
        on_names = Q(kind__in=NOTES_ON_NAMES)
        hidden = Q(document__in=self.blind_documents)
        if self.is_blind:
            hidden |= on_names
        else:
            hidden |= on_names & (Q(document__in=self.withheld_documents) | Q(document__is_gold=True))
        return Q(author=self.person) | ~hidden


@repeated.values
def _note_values(project_id: int, lang: str, rule: _NoteRule) -> QuerySet[Note, Any]:
    notes = Note.objects.filter(rule.condition(), project=project_id, lang=lang)
    return notes.values_list("kind", "key", "value", "author")


@dataclass(frozen=True)
class _Sentences:
    """Those of some documents, and their copies in others."""

    documents: Container[int]
    copies: dict[int, list[Span]]

    def has(self, document: int, offset: int) -> bool:
        if document in self.documents:
            return True
        spans = self.copies.get(document, [])
        following = bisect_right(spans, offset, key=lambda span: span[0])
        return following > 0 and offset < spans[following - 1][1]


def for_person(project: Project, person: str, is_blind: bool = False) -> Visibility:
    """For searches and lists. While somebody has a blind document unfinished, these are blind for them too."""
    in_hand = _in_hand(project, person)
    return Visibility(project, person, is_blind=is_blind or any(in_hand.values()), in_hand=in_hand)


def in_document(document: Document, person: str) -> Visibility:
    """For somebody who is annotating it, or adjudicating it."""
    if person == ADJUDICATED:
        return Visibility(document.project, document=document, sees_all=True)
    in_hand = _in_hand(document.project, person)
    if document.is_blind or _wants_several(document):
        in_hand[document.pk] = document.is_blind
    is_shared = not _holders(document) <= {person} or document.pk in in_hand
    return Visibility(
        document.project, person, document, is_shared=is_shared, is_blind=document.is_blind, in_hand=in_hand
    )


def for_suggestions(document: Document) -> Visibility:
    """A document has one set of suggestions. It uses the labels on that document only if one member alone sees it."""
    project = document.project
    holders = _holders(document)
    members = set(project.memberships.filter(user__username__in=holders).values_list("user__username", flat=True))
    if _wants_several(document) or len(holders) > 1 or holders != members:
        return Visibility(project, document=document, is_shared=True, in_hand={document.pk: False})
    if document.is_shared:
        return Visibility(project, document=document, is_shared=True)
    return Visibility(project, person=next(iter(holders), ""), document=document)


def _holders(document: Document) -> set[str]:
    return {name for (name,) in _names_of_taken_layers(document.pk)}


@repeated.values
def _names_of_taken_layers(document_id: int) -> QuerySet[Layer, Any]:
    return Layer.objects.filter(document=document_id).taken().values_list("name")


def _wants_several(document: Document) -> bool:
    wanted = document.project.copies if document.annotators_wanted is None else document.annotators_wanted
    return wanted > 1


def _in_hand(project: Project, person: str) -> dict[int, bool]:
    return dict(_unfinished_shared_or_blind(project.pk, person))


@repeated.values
def _unfinished_shared_or_blind(project_id: int, person: str) -> QuerySet[Layer, Any]:
    unfinished = Layer.objects.taken().filter(project=project_id, name=person, finished_at=None)
    has_another = Q(document__annotator_count__gt=1) | Q(document__annotator_count=1, document__is_open=True)
    shared = unfinished.filter(has_another | Q(document__is_blind=True))
    return shared.values_list("document", "document__is_blind")
