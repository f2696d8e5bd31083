import io
import time
import uuid
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from annotator.models import Project
from annotator.serializers import inputs
from annotator.services import access
from annotator.services.reading import notes
from annotator.services.reading.readers import reader_for, readers_within
from annotator.services.room import concordance
from annotator.services.visibility.visibility import for_person
from annotator.views.base import PAGE_SIZE, asked, go_back, page_of, posted, project_page, user_of
from edl_core.errors import EdlError
from edl_core.formats import table
from edl_core.reading.notes import NOTE_KINDS

UNKNOWN_WORDS = 25
UNDO_STEPS = 10
UNDO_SECONDS = 3600


def lexicon(request: HttpRequest, pk: int) -> HttpResponse:
    project, query = access.get_project(request.user, pk), asked(inputs.Query, request)["q"]
    if request.method == "POST":
        if "undo" in request.POST:
            _undo(request, project)
        else:
            _save(request, project)
        return go_back(request)
    visibility = notes.in_sight_of(project, user_of(request))
    readers = readers_within(visibility)
    page = page_of(request, notes.listing(visibility, query))
    undoable = _undoable(request, project)
    return project_page(
        request,
        "lexicon",
        project,
        page=page,
        notes=[(note, readers(note.lang).roman(note.word)) for note in page],
        entries=[(entry, readers(project.lang).roman(entry.word)) for entry in notes.uploaded_entries(project, query)],
        unknown=readers(project.lang).unknown(UNKNOWN_WORDS),
        files=project.uploads.filter(entry_count__gt=0),
        kinds=NOTE_KINDS,
        hides_work=visibility.hides_work,
        last_change=undoable[-1] if undoable else None,
        q=query,
    )


def _undoable(request: HttpRequest, project: Project) -> list[dict[str, Any]]:
    """The notes that the person has deleted or replaced lately, the latest last."""
    steps = request.session.get(_session_key(project), [])
    return [step for step in steps if time.time() - step["made_at"] < UNDO_SECONDS]


def _session_key(project: Project) -> str:
    return f"notes-to-restore-{project.pk}"


def _save(request: HttpRequest, project: Project) -> None:
    given: dict[str, Any] = posted(inputs.NewNote, request) | ({"value": ""} if "delete" in request.POST else {})
    before, after = notes.change_note(project, user_of(request), **given)
    if before:
        step = {
            "id": uuid.uuid4().hex,
            "made_at": time.time(),
            "note": before,
            "roman": reader_for(project, before["lang"]).roman(before["word"]),
            "replaced_by": after.value if after else None,
        }
        request.session[_session_key(project)] = [*_undoable(request, project), step][-UNDO_STEPS:]


def _undo(request: HttpRequest, project: Project) -> None:
    """The button names its step, so a second click on it does not undo another."""
    steps = _undoable(request, project)
    step = next((step for step in steps if step["id"] == request.POST["undo"]), None)
    if step is None:
        raise EdlError("That change has been undone already, or is too old to undo.")
    steps.remove(step)
    request.session[_session_key(project)] = steps
    note = notes.restore_note(project, step["note"], step["replaced_by"])
    messages.success(request, f"{note.author}’s note on “{step['roman']}” is back.")


def download(request: HttpRequest, pk: int) -> HttpResponse:
    """The team's notes. Only glosses and names are in the gloss column, so the file can be uploaded as a lexicon."""
    rows = [("word", "gloss", "kind", "value", "language", "author")]
    visibility = notes.in_sight_of(access.get_project(request.user, pk), user_of(request))
    for note in visibility.notes().order_by("kind", "key"):
        gloss, value = (note.value, "") if note.kind in ("gloss", "name") else ("", note.value)
        rows.append((note.word, gloss, note.kind, value, note.lang, note.author))
    table.write(rows, out := io.StringIO(), "\t")
    headers = {"Content-Disposition": 'attachment; filename="team-lexicon.tsv"'}
    # Without the byte-order mark, Excel takes the file for a legacy encoding.
    return HttpResponse(out.getvalue().encode("utf-8-sig"), "text/tab-separated-values; charset=utf-8", headers=headers)


def concordance_page(request: HttpRequest, pk: int) -> HttpResponse:
    project, query = access.get_project(request.user, pk), asked(inputs.Query, request)["q"]
    visibility = for_person(project, user_of(request).username)
    page = page_of(request, range(concordance.search(visibility, query, 0)["total"]))
    found = concordance.search(visibility, query, PAGE_SIZE, (page.number - 1) * PAGE_SIZE, context=6)
    return project_page(request, "concordance", project, page=page, q=query, **found)
