"""The team's glosses, names, designators and affixes."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import F, Q, QuerySet

from annotator.models import LexiconEntry, Note, Project
from annotator.services import access, locks
from annotator.services.reading.readers import reader_for
from annotator.services.schedule import changes
from annotator.services.visibility.visibility import Visibility, for_person
from edl_core.errors import EdlError
from edl_core.reading.notes import DESIGNATORS
from edl_core.romanize.search import roman_handle, romanized_as
from edl_core.text import phrase_key

MAX_ENTRIES = 20
_RESTORED_FIELDS = ("author", "lang", "kind", "word", "key", "value", "document_id")


class NoteChange(NamedTuple):
    before: dict[str, Any] | None
    """The fields of the note that was replaced or deleted."""
    after: Note | None


def in_sight_of(project: Project, user: User) -> Visibility:
    """An adjudicator sees every note, unless they are themselves one of two annotators of some document."""
    visibility = for_person(project, user.username)
    return replace(visibility, sees_all=access.sees_all(user, project) and not visibility.hides_work)


def listing(visibility: Visibility, q: str = "") -> QuerySet[Note]:
    """The notes that have the query in their word, its romanization or its English."""
    project = visibility.project
    matching = Q(key__contains=phrase_key(q) or q) | Q(value__icontains=q) | Q(pk__in=_romanized_with(project, q))
    return visibility.notes().filter(matching).order_by("-updated_at")


def _romanized_with(project: Project, q: str) -> list[int]:
    typed = roman_handle(q)
    if not typed or not q.isascii():
        return []
    found = []
    for lang in project.notes.values_list("lang", flat=True).distinct():
        words = dict(project.notes.filter(lang=lang).values_list("pk", "word"))
        romans = reader_for(project, lang).romans(words.values())
        found += [pk for pk, word in words.items() if typed in roman_handle(romans[word])]
    return found


def uploaded_entries(project: Project, q: str) -> list[LexiconEntry]:
    """The rows of the uploaded lexicons that have the query for their word, its romanization or its English."""
    if not q:
        return []
    entries = LexiconEntry.objects.filter(upload__project=project)
    words = [q, *romanized_as(q, entries.values_list("word", flat=True).distinct(), project.lang)]
    matching = entries.filter(Q(word__in=words) | Q(gloss__iexact=q))
    return list(matching.select_related("upload").order_by("pk")[:MAX_ENTRIES])


def save_note(
    project: Project, user: User, kind: str, word: str, value: str, lang: str = "", document: int | None = None
) -> Note | None:
    """Add or replace a note. An empty value deletes it. `document` is the one that it is written in."""
    return change_note(project, user, kind, word, value, lang, document).after


def change_note(
    project: Project, user: User, kind: str, word: str, value: str, lang: str = "", document: int | None = None
) -> NoteChange:
    """Like `save_note`, and with what it takes to undo that."""
    word, value = " ".join(word.split()), " ".join(value.split())
    key, lang = phrase_key(word)[:300], lang or project.lang
    if not key:
        raise EdlError("A note needs a word.")
    if kind not in ("gloss", "name") and " " in key:
        raise EdlError("A designator or an affix is a single word.")
    with locks.changing(project.pk):
        project.refresh_from_db(fields=["types"])
        if kind in DESIGNATORS and value:
            value = _type_called(project, value)
        held = _in_place_of(project, lang, kind, key)
        in_sight = held.filter(pk__in=in_sight_of(project, user).notes())
        before = in_sight.values(*_RESTORED_FIELDS).first()
        (held if value else in_sight).delete()
        _announce_change(project)
        if not value:
            return NoteChange(before, None)
        written_in = project.documents.filter(pk=document or 0).first()
        note = project.notes.create(
            author=user.username, lang=lang, kind=kind, word=word, key=key, value=value, document=written_in
        )
        return NoteChange(before, note)


def restore_note(project: Project, fields: dict[str, Any], replaced_by: str | None) -> Note:
    """Undo a change: bring its `before` back under its author's name, unless the word's note has changed again."""
    with locks.changing(project.pk):
        project.refresh_from_db(fields=["types", "renamed"])
        note = Note(project=project, **fields)
        held = _in_place_of(project, note.lang, note.kind, note.key)
        if newer := held.exclude(value=replaced_by or "").first():
            raise EdlError(f"Nothing was undone: {newer.author} has since written “{newer.value}” for that word.")
        if note.kind in DESIGNATORS:
            note.value = _type_called(project, project.current_type(note.value))
        note.document = project.documents.filter(pk=note.document_id or 0).first()
        held.delete()
        note.save()
        _announce_change(project)
        return note


def _in_place_of(project: Project, lang: str, kind: str, key: str) -> QuerySet[Note]:
    """A word has one note of each kind, and comes either before or after a name."""
    return project.notes.filter(lang=lang, key=key, kind__in=DESIGNATORS if kind in DESIGNATORS else [kind])


def _type_called(project: Project, typed: str) -> str:
    for name in project.types:
        if name.casefold() == typed.casefold():
            return str(name)
    raise EdlError(f"A designator points to a type: one of {', '.join(project.types)}.")


def _announce_change(project: Project) -> None:
    Project.objects.filter(pk=project.pk).update(notes_revision=F("notes_revision") + 1)
    changes.aids_changed(project)
