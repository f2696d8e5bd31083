"""For stretches of sentences, as templates/parts/line.html shows them."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from annotator.services.reading.context_lines import ContextLine, ContextWord
from edl_core.transliteration.sound import is_latin

register = template.Library()

_WORD = (
    '<span class="{classes}">'
    '<span class="script"{script_direction}>{text}</span>'
    '<span class="roman"{roman_direction}><b>{roman}</b></span>'
    '<span class="gloss {gloss_kind}" dir="ltr">{gloss}</span>'
    "</span>"
)
_OWN_DIRECTION = SafeString(' dir="auto"')
_LEFT_TO_RIGHT = SafeString(' dir="ltr"')


@register.filter
def is_in_latin_letters(line: ContextLine) -> bool:
    return all(is_latin(word["text"]) for word in line["words"])


@register.simple_tag
def stacked_words(words: Iterable[ContextWord], is_hit: bool = False) -> SafeString:
    """Each over its sound and its gloss. A page has hundreds, and a template would be four times as slow."""
    return format_html_join("", _WORD, (_parts_of(word, is_hit) for word in words))


def _parts_of(word: ContextWord, is_hit: bool) -> dict[str, object]:
    gloss = word["gloss"]
    # Punctuation has no direction of its own, so that brackets face the way that the sentence runs.
    is_punctuation = word["is_punctuation"]
    return {
        "classes": "word hit" if is_hit else "word",
        "script_direction": "" if is_punctuation else _OWN_DIRECTION,
        "roman_direction": "" if is_punctuation else _LEFT_TO_RIGHT,
        "text": word["text"],
        "roman": word["roman"],
        "gloss_kind": gloss.kind if gloss else "",
        "gloss": gloss or "",
    }
