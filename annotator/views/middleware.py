import sys
from collections.abc import Callable

from django.contrib import messages
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.template.loader import render_to_string
from django_htmx.http import HttpResponseClientRefresh

from annotator.services import outages
from annotator.views import typed
from annotator.views.base import go_back
from edl_core.errors import EdlError

Handler = Callable[[HttpRequest], HttpResponse]
POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


def head_middleware(get_response: Handler) -> Handler:
    """Neither Django nor waitress drops the body of an answer to HEAD, and a proxy would take it for the next one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "HEAD":
            setattr(response, "streaming_content" if response.streaming else "content", b"")
        return response

    return middleware


class CompressingMiddleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        """An answer that fits in one packet, such as a save's or a poll's, is quicker sent as it is."""
        is_small = isinstance(response, HttpResponse) and len(response.content) < 1000
        return response if is_small else super().process_response(request, response)


class PageMiddleware:
    """What every page shares: nothing loads from elsewhere, and a service's refusal becomes a message."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # A poll that is sent to the login page must not paste that page into this one.
        if request.headers.get("HX-Request") and response.status_code == 302:
            response = HttpResponseClientRefresh()
        typed.give_back(request, response)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, outages.FAULTS):
            return server_error(request, outages.explain(error))
        if not isinstance(error, EdlError):
            return None
        if request.method != "POST":
            return server_error(request, str(error))
        messages.error(request, str(error))
        typed.keep(request)
        return go_back(request)


def server_error(request: HttpRequest, message: str = "") -> HttpResponse:
    """It needs no database, and so shows nobody as signed in."""
    if not message and isinstance(error := sys.exception(), OperationalError | InterfaceError):
        message = outages.explain(error)
    return HttpResponse(render_to_string("500.html", {"message": message}), status=503 if message else 500)
