"""What makes the room's page quick to open."""

from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from pydantic_core import to_json

register = template.Library()

OUTSIDE_THE_ROOM = "js/site"
"""The room imports every module whose path does not start with this."""
MARKUP_ESCAPES = {"<": "\\u003C", ">": "\\u003E", "&": "\\u0026"}


@cache
def _module_links() -> SafeString:
    folder = Path(settings.STATICFILES_DIRS[0])
    paths = sorted(file.relative_to(folder).as_posix() for file in folder.glob("js/**/*.js"))
    addresses = [[static(path)] for path in paths if not path.startswith(OUTSIDE_THE_ROOM)]
    return format_html_join("", '<link rel="modulepreload" href="{}">', addresses)


@register.simple_tag
def preload_room_modules() -> SafeString:
    """Without it, the browser learns of each module only when one that imports it has arrived."""
    return _module_links()


@register.filter
def compact_json_script(value: object, element_id: str) -> SafeString:
    """Like Django's `json_script`, whose spaces and escaped letters nearly double the size of a document."""
    content = to_json(value).decode()
    for character, escape in MARKUP_ESCAPES.items():
        content = content.replace(character, escape)
    return format_html('<script id="{}" type="application/json">{}</script>', element_id, mark_safe(content))
