"""Carries what was typed into a refused form over the redirect, for static/js/refill.js to put back."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

_SESSION_KEY = "typed"


def keep(request: HttpRequest) -> None:
    fields = dict(request.POST.lists())
    fields.pop("csrfmiddlewaretoken", None)
    if fields and not any("password" in name for name in fields):
        request.session[_SESSION_KEY] = fields


def give_back(request: HttpRequest, response: HttpResponse) -> None:
    """On the next whole page, which is also the one that says why the form was refused."""
    is_html = response.get("Content-Type", "").startswith("text/html")
    is_page = is_html and response.status_code == 200 and "HX-Request" not in request.headers
    if is_page and request.user.is_authenticated and _SESSION_KEY in request.session:
        scripts = render_to_string("parts/typed.html", {"typed": request.session.pop(_SESSION_KEY)})
        response.content = response.content.replace(b"</body>", scripts.encode() + b"</body>")
