"""The team's glosses, names, designators and affixes."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Q, QuerySet

from annotator.models import Note, Project
from annotator.services import upkeep
from edl_core.errors import EdlError
from edl_core.reading.notes import DESIGNATORS
from edl_core.text import phrase_key


def listing(project: Project, q: str = "") -> QuerySet[Note]:
    return project.notes.filter(Q(key__contains=phrase_key(q) or q) | Q(value__icontains=q)).order_by("-updated_at")


@transaction.atomic
def save_note(project: Project, user: User, kind: str, word: str, value: str, lang: str = "") -> Note | None:
    """Add or replace a note. An empty value deletes it."""
    word, value = " ".join(word.split()), " ".join(value.split())
    key = phrase_key(word)[:300]
    if not key:
        raise EdlError("A note needs a word.")
    if kind not in ("gloss", "name") and " " in key:
        raise EdlError("A designator or an affix is a single word.")
    if kind in DESIGNATORS and value:
        value = next((name for name in project.types if name.casefold() == value.casefold()), "")
        if not value:
            raise EdlError(f"A designator points to a type: one of {', '.join(project.types)}.")
    Project.objects.filter(pk=project.pk).update(notes_revision=F("notes_revision") + 1)
    upkeep.learned_something(project)
    same_word = project.notes.filter(lang=lang or project.lang, key=key)
    same_word.filter(kind__in=DESIGNATORS if kind in DESIGNATORS else [kind]).delete()
    if not value:
        return None
    return project.notes.create(
        author=user.username, lang=lang or project.lang, kind=kind, word=word, key=key, value=value
    )
