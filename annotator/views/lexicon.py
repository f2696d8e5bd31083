import io

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse

from annotator.models import LexiconEntry, Upload
from annotator.services import access, concordance, notes
from annotator.services.reading import reader_for
from annotator.views.base import PAGE_SIZE, page_of, posted, project_page, query_of, user_of
from annotator.views.forms import NoteForm
from annotator.views.middleware import go_back
from edl_core.formats.lexicon import write_table
from edl_core.reading.notes import NOTE_KINDS
from edl_core.text import phrase_key

UNKNOWN_WORDS = 25


def lexicon(request: HttpRequest, pk: int) -> HttpResponse:
    project, query = access.get_project(request.user, pk), query_of(request)
    if request.method == "POST":
        given = posted(NoteForm, request) | ({"value": ""} if "delete" in request.POST else {})
        notes.save_note(project, user_of(request), **given)
        return go_back(request)
    found = project.notes.select_related("author").order_by("-updated_at")
    entries = LexiconEntry.objects.none()
    if query:
        found = found.filter(Q(key__contains=phrase_key(query) or query) | Q(value__icontains=query))
        entries = LexiconEntry.objects.filter(Q(word=query) | Q(gloss__iexact=query), upload__project=project)
    reader, page = reader_for(project, project.lang), page_of(request, found)
    return project_page(
        request,
        "lexicon",
        project,
        page=page,
        notes=[(note, reader.roman(note.word)) for note in page],
        entries=[(entry, reader.roman(entry.word)) for entry in entries.order_by("pk")[:20]],
        unknown=reader.unknown(UNKNOWN_WORDS),
        files=project.uploads.filter(kind=Upload.Kind.LEXICON).annotate(size=Count("entries")).filter(size__gt=0),
        kinds=NOTE_KINDS,
        query=query,
    )


def download(request: HttpRequest, pk: int) -> HttpResponse:
    """The team's notes. Only glosses and names are in the gloss column, so the file can be uploaded as a lexicon."""
    rows = [("word", "gloss", "kind", "value", "language", "author")]
    for note in access.get_project(request.user, pk).notes.select_related("author").order_by("kind", "key"):
        gloss, value = (note.value, "") if note.kind in ("gloss", "name") else ("", note.value)
        rows.append((note.word, gloss, note.kind, value, note.lang, note.author.username))
    write_table(rows, table := io.StringIO())
    headers = {"Content-Disposition": 'attachment; filename="team-lexicon.tsv"'}
    # Without the byte-order mark, Excel takes the file for a legacy encoding.
    return HttpResponse(
        table.getvalue().encode("utf-8-sig"), "text/tab-separated-values; charset=utf-8", headers=headers
    )


def concordance_page(request: HttpRequest, pk: int) -> HttpResponse:
    project, query = access.get_project(request.user, pk), query_of(request)
    page = page_of(request, range(concordance.search(project, query, 0)["total"]))
    found = concordance.search(project, query, PAGE_SIZE, (page.number - 1) * PAGE_SIZE, context=6)
    return project_page(request, "concordance", project, page=page, query=query, **found)
