"""What happens around every view, and the page for a server error."""

import sys
from collections.abc import Callable
from http import HTTPStatus
from pathlib import PurePosixPath

from django.contrib import messages
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed, StreamingHttpResponse
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django_htmx.http import HttpResponseClientRefresh

from annotator.services import outages
from annotator.views.base import back_to_referrer
from edl_core.errors import EdlError

Handler = Callable[[HttpRequest], HttpResponse]
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
MIN_BYTES_TO_COMPRESS = 1000
"""An answer that fits in one packet, such as a save's or a poll's, is quicker sent as it is."""


def head_middleware(get_response: Handler) -> Handler:
    """Neither Django nor waitress drops the body of an answer to HEAD, and a proxy would take it for the next one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "HEAD":
            _drop_body(response)
        return response

    return middleware


def _drop_body(response: HttpResponse | StreamingHttpResponse) -> None:
    if isinstance(response, StreamingHttpResponse):
        response.streaming_content = []
    else:
        response.content = b""


class CompressingMiddleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if isinstance(response, HttpResponse) and len(response.content) < MIN_BYTES_TO_COMPRESS:
            return response
        return super().process_response(request, response)


class PageMiddleware:
    """What every page shares: nothing loads from elsewhere, and a refusal that no view handles becomes a message."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if request.method == "GET" and isinstance(response, HttpResponseNotAllowed):
            response = _redirect_to_page_above(request)
        # A poll that is sent to the login page must not paste that page into this one.
        if request.headers.get("HX-Request") and response.status_code == HTTPStatus.FOUND:
            response = HttpResponseClientRefresh()
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if outages.is_outage(error):
            return server_error(request, outages.explain(error))
        if not isinstance(error, EdlError):
            return None
        if request.method != "POST":
            return server_error(request, str(error))
        messages.error(request, str(error))
        return back_to_referrer(request)


def _redirect_to_page_above(request: HttpRequest) -> HttpResponse:
    """From an action's address, such as /projects/1/kb/build/, to the nearest page, such as /projects/1/kb/.

    A browser asks for an action's address in two cases. It is in the address bar after a refused form, and it is where
    the login page leads if the person's login had ended when they sent the form.
    """
    for parent in PurePosixPath(request.path).parents:
        address = f"{parent}/"
        if is_valid_path(address):
            query = request.GET.urlencode()
            return redirect(f"{address}?{query}" if query else address)
    return redirect("home")


def server_error(request: HttpRequest, message: str = "") -> HttpResponse:
    """It needs no database, and so shows nobody as signed in. A `message` says what is wrong, where that is known."""
    error = sys.exception()
    if not message and isinstance(error, OperationalError | InterfaceError):
        message = outages.explain(error)
    status = HTTPStatus.SERVICE_UNAVAILABLE if message else HTTPStatus.INTERNAL_SERVER_ERROR
    return HttpResponse(render_to_string("500.html", {"message": message}), status=status)
