"""What the room shows of a document, in three parts that change at different times."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from annotator.models import ADJUDICATED, Document, Layer, Suggestions
from annotator.services import locks
from annotator.services.layers import layers
from annotator.services.linking import candidates
from annotator.services.reading.context_lines import is_right_to_left
from annotator.services.reading.readers import glossary_of, readers_within
from annotator.services.review import adjudication
from annotator.services.schedule import prefetch
from annotator.services.schedule.status import engine_status, recent_engine_status
from annotator.services.visibility import visibility
from edl_core.reading import Reader, Word
from edl_core.text import letters


def room_state(
    document: Document, layer: Layer | None, known: Mapping[str, str], of: str | None, person: str
) -> dict[str, Any]:
    """The parts whose versions differ from the `known` ones, with every part's version.

    `of` names the layer if it is not the person's own. Adjudication has the annotators' work for its suggestions.
    """
    project = document.project
    is_blind = document.is_blind and of is None
    is_glossed = document.pk <= project.glossed_through and bool(glossary_of(project))
    is_aided = of is None and not is_blind
    made = _suggestions_made(document, person) if is_aided else None
    prefetch.prioritize_open_document(
        document, (made[0] if made else None) if is_aided else project.suggestions_version, is_glossed
    )
    is_translated = bool(project.translation_model) and document.content.machine_translation is not None
    made_at = str(made[1].timestamp()) if made else "none"
    versions = {
        "reading": f"{project.glossary}.{project.notes_revision}.{int(is_translated)}",
        "suggestions": adjudication.version(document) if of == ADJUDICATED else made_at,
        "layer": str(layer.revision if layer else 0),
    }
    parts = {
        "reading": lambda: _reading(document, person if of is None else ADJUDICATED),
        "suggestions": lambda: made and _suggestions(document, person),
        "layer": lambda: layers.snapshot(layer),
    }
    if of == ADJUDICATED:
        parts["suggestions"] = lambda: adjudication.view(document)
    changed = {name: build() for name, build in parts.items() if known.get(name) != versions[name]}
    is_stale = made is not None and 0 < made[0] < project.suggestions_version
    status = recent_engine_status if known.get("reading") else engine_status
    engine = status(project, is_glossed, bool(made) or not is_aided, is_stale)
    if is_glossed and not is_aided:
        detail = "This document has no suggestions, so that it shows how far people agree by themselves."
        engine |= {"label": "Blind: no suggestions" if is_blind else "", "detail": detail, "warning": False}
    settings: dict[str, Any] = {"types": project.types, "keys": project.keys, "kb_switches": project.kb_switches}
    settings["type_renames"] = len(project.type_renames)
    return changed | settings | {"versions": versions, "engine": engine}


def _suggestions_made(document: Document, person: str) -> tuple[int, datetime] | None:
    """At which version, and when. Any that were made from another person's labels on it are withdrawn."""
    row = Suggestions.objects.filter(document=document).values_list("person", "version", "made_at").first()
    if row is None:
        return None
    made_for, version, made_at = row
    if made_for in ("", person):
        return version, made_at
    with locks.changing(document.project_id):
        Document.objects.filter(pk=document.pk).update(is_shared=True)
        Suggestions.objects.filter(document=document, person=made_for).delete()
    return None


def _reading(document: Document, person: str) -> dict[str, Any]:
    text = document.as_text()
    reader = readers_within(visibility.in_document(document, person))(document.lang)
    read = reader.sentences(text)
    words = {word.text: word for sentence in read for word in sentence}
    word_number = {form: number for number, form in enumerate(words)}
    english = (
        text.translated_sentences() if text.translation else document.content.machine_translation or [""] * len(read)
    )
    line_number = {line: number for number, line in enumerate(dict.fromkeys(english))}
    sentences = [
        {
            "tokens": [[token.start, word_number[word.text]] for token, word in zip(sentence.tokens, own, strict=True)],
            "phrases": phrases,
            "translation": line_number[line],
            "rtl": is_right_to_left(document.text[sentence.start : sentence.end]),
        }
        for sentence, own, phrases, line in zip(text.sentences, read, reader.phrases(read), english, strict=True)
    ]
    return {
        "words": [_word(word, reader) for word in words.values()],
        "sentences": sentences,
        "translations": list(line_number),
        "translated_by": "" if text.translation else document.project.translation_model,
    }


def _word(word: Word, reader: Reader) -> dict[str, Any]:
    """The letters give the browser every offset at which a name may start or end."""
    shown: dict[str, Any] = {"letters": letters(word.text), "sounds": word.sounds, "glosses": word.glosses}
    if word.split:
        shown["stem"] = word.letter_range(word.split)
    if note := reader.designator(word):
        shown["designator"] = {"kind": note.kind, "type": note.value, "author": note.author}
    return shown


def _suggestions(document: Document, person: str) -> dict[str, Any] | None:
    row = Suggestions.objects.filter(document=document, person__in=["", person]).first()
    if row is None:
        return None
    entities = candidates.describe(document.project, (name["link"] for name in row.names))
    return {"names": row.names, "hints": row.hints, "entities": entities}
