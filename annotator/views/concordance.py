"""The Concordance tab: how the whole corpus uses a word."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from annotator.forms.base import SearchForm
from annotator.services import access
from annotator.services.room import concordance
from annotator.services.visibility.visibility import for_person
from annotator.views.base import PAGE_SIZE, page_of, render_tab, user_of

CONTEXT_WORDS = 6
"""On each side of a hit. The page is wider than the room's panel, which shows fewer."""


@require_safe
def concordance_page(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk)
    query = SearchForm(request.GET).values()["q"]
    visibility = for_person(project, user_of(request).username)
    total = concordance.search(visibility, query, limit=0)["total"]
    page = page_of(request, range(total))
    offset = (page.number - 1) * PAGE_SIZE
    found = concordance.search(visibility, query, limit=PAGE_SIZE, offset=offset, context=CONTEXT_WORDS)
    return render_tab(request, project, "concordance", {"page": page, "q": query, **found})
