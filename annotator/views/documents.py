from django.contrib import messages
from django.db.models import Count, Prefetch, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotator.models import Layer
from annotator.services import access, layers, questions, room
from annotator.views.base import page_of, posted, project_page, query_of, user_of
from annotator.views.forms import AnswerForm
from edl_core.text.languages import short_code


@require_POST
def next_document(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk)
    document = layers.next_document(user_of(request), project)
    if document is None and not project.documents.exists():
        messages.info(request, "There are no documents yet. If some are being imported, try again in a moment.")
    elif document is None:
        messages.success(request, "No document is waiting: each one is finished, or somebody is working on it.")
    return redirect(document or project)


@never_cache
def room_page(request: HttpRequest, pk: int) -> HttpResponse:
    document, of = access.get_document(request.user, pk), request.GET.get("of")
    if of == request.user.get_username():
        of = None
    layer = access.get_layer(request.user, document, of)
    data = room.state(document, layer, {}, looking_on=of is not None) | {
        "document": document.pk,
        "project": document.project_id,
        "lang": document.lang,
        "html_lang": short_code(document.lang),
        "of": of,
    }
    return render(
        request, "room/room.html", {"document": document, "project": document.project, "of": of, "data": data}
    )


def document_list(request: HttpRequest, pk: int) -> HttpResponse:
    project, query = access.get_project(request.user, pk), query_of(request)
    visible = (
        Layer.objects.all() if access.is_lead(request.user, project) else Layer.objects.filter(user=user_of(request))
    )
    work = visible.select_related("user").annotate(reviewed=Count("reviews")).order_by("pk")
    documents = project.documents.defer("tokens", "machine_translation").prefetch_related(Prefetch("layers", work))
    if query:
        documents = documents.filter(Q(name__icontains=query) | Q(translation__icontains=query))
    return project_page(request, "documents", project, page=page_of(request, documents), query=query)


def question_list(request: HttpRequest, pk: int) -> HttpResponse:
    project = access.get_project(request.user, pk, lead=True)
    asked = questions.questions_in(project)
    if request.method == "POST":
        given = posted(AnswerForm, request)
        questions.answer(get_object_or_404(asked, pk=given["question"]), given["answer"])
        return redirect("questions", pk)
    ordered = (
        asked.select_related("layer__user", "layer__document")
        .alias(is_answered=~Q(answer=""))
        .order_by("is_answered", "-pk")
    )
    return project_page(request, "questions", project, page=page_of(request, ordered))
