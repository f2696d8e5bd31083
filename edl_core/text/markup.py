"""The one kind of name that stands inside a document's markup: the author of a forum post."""

import regex

from edl_core.text.types import Span

AUTHOR = "author"
"""The origin of such a mention."""

_POST = regex.compile(r'(?i)<post\s[^<>]{0,200}?\bauthor="\s*([^"<>]{0,99}[^"<>\s])\s*"')


def authors(text: str) -> list[Span]:
    """Where the authors' names are, in the text's <post> tags."""
    return [post.span(1) for post in _POST.finditer(text)]
