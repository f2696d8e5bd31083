import io

from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from annotator.models import LexiconEntry
from annotator.services import access, concordance, inputs, notes
from annotator.services.reading import reader_for
from annotator.views.base import PAGE_SIZE, asked, go_back, page_of, posted, project_page, user_of
from edl_core.formats import table
from edl_core.reading.notes import NOTE_KINDS

UNKNOWN_WORDS = 25


def lexicon(request: HttpRequest, pk: int) -> HttpResponse:
    project, query = access.get_project(request.user, pk), asked(inputs.Query, request)["q"]
    if request.method == "POST":
        given = posted(inputs.NewNote, request) | ({"value": ""} if "delete" in request.POST else {})
        notes.save_note(project, user_of(request), **given)
        return go_back(request)
    entries = LexiconEntry.objects.none()
    if query:
        entries = LexiconEntry.objects.filter(Q(word=query) | Q(gloss__iexact=query), upload__project=project)
    reader, page = reader_for(project, project.lang), page_of(request, notes.listing(project, query))
    return project_page(
        request,
        "lexicon",
        project,
        page=page,
        notes=[(note, reader.roman(note.word)) for note in page],
        entries=[(entry, reader.roman(entry.word)) for entry in entries.order_by("pk")[:20]],
        unknown=reader.unknown(UNKNOWN_WORDS),
        files=project.uploads.filter(size__gt=0),
        kinds=NOTE_KINDS,
        q=query,
    )


def download(request: HttpRequest, pk: int) -> HttpResponse:
    """The team's notes. Only glosses and names are in the gloss column, so the file can be uploaded as a lexicon."""
    rows = [("word", "gloss", "kind", "value", "language", "author")]
    for note in access.get_project(request.user, pk).notes.order_by("kind", "key"):
        gloss, value = (note.value, "") if note.kind in ("gloss", "name") else ("", note.value)
        rows.append((note.word, gloss, note.kind, value, note.lang, note.author))
    table.write(rows, out := io.StringIO(), "\t")
    headers = {"Content-Disposition": 'attachment; filename="team-lexicon.tsv"'}
    # Without the byte-order mark, Excel takes the file for a legacy encoding.
    return HttpResponse(out.getvalue().encode("utf-8-sig"), "text/tab-separated-values; charset=utf-8", headers=headers)


def concordance_page(request: HttpRequest, pk: int) -> HttpResponse:
    project, query = access.get_project(request.user, pk), asked(inputs.Query, request)["q"]
    page = page_of(request, range(concordance.search(project, query, 0)["total"]))
    found = concordance.search(project, query, PAGE_SIZE, (page.number - 1) * PAGE_SIZE, context=6)
    return project_page(request, "concordance", project, page=page, q=query, **found)
