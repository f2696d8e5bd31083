"""What the room shows of a document, in four parts that change at different times."""

import zlib
from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

from django.db.models import QuerySet

from annotator.models import ADJUDICATED, Content, Document, Layer
from annotator.services import repeated
from annotator.services.layers import first_suggestions, layers
from annotator.services.reading import context_readings
from annotator.services.reading.coverage import why_lexicon_is_needed
from annotator.services.reading.readers import glossary_of
from annotator.services.review import adjudication
from annotator.services.room.english import english_by_span, turn_of_a_poll
from annotator.services.room.reading import Reading, reading_of
from annotator.services.schedule import prefetch, status
from annotator.services.second_reader import room_status
from annotator.services.training import suggestions
from annotator.services.visibility import visibility
from edl_core.pretrained import encoder_setting


class Versions(TypedDict):
    """Each changes whenever its part does."""

    reading: str
    suggestions: str
    layer: str
    english: str


class RoomState(TypedDict):
    """A part is left out if the room has its version already."""

    reading: NotRequired[Reading]
    suggestions: NotRequired[suggestions.ShownSuggestions | adjudication.AdjudicationView | None]
    layer: NotRequired[layers.Snapshot]
    english: NotRequired[dict[str, str]]
    """The engine's guess for each of the layer's names, by `start-end`. Adjudication has the annotators' names too."""
    versions: Versions
    types: list[str]
    keys: dict[str, str]
    """Each type's key."""
    kb_switches: int
    type_renames: int
    engine: status.EngineStatus
    language_model: room_status.ReaderStatus | None


def room_state(
    document: Document, layer: Layer | None, known: Mapping[str, str], of: str | None, person: str
) -> RoomState:
    """The parts whose versions differ from the `known` ones.

    `of` names the layer if it is not the person's own. Adjudication has the annotators' work for its suggestions.
    """
    project = document.project
    is_glossed = document.pk <= project.glossed_through and bool(glossary_of(project))
    gets_suggestions = of is None and not document.is_blind
    made = suggestions.last_made(document, person) if gets_suggestions else None
    is_fresh = made is not None and made.version == project.suggestions_version
    read = context_readings.last_made(document) if encoder_setting() else None
    needs_reading = bool(encoder_setting()) and (read is None or read.glossary != project.glossary)
    needs_suggestions = gets_suggestions and not is_fresh
    prefetch.prioritize_open_document(document, is_glossed, needs_aids=needs_reading or needs_suggestions)

    readiness = status.Readiness(
        is_glossed=is_glossed,
        why_lexicon=why_lexicon_is_needed(project),
        is_read=read is not None or not encoder_setting(),
        has_suggestions=made is not None or not gets_suggestions,
        is_stale=made is not None and 0 < made.version < project.suggestions_version,
    )
    if is_glossed and not gets_suggestions:
        engine = status.without_suggestions(is_blind=of is None, is_read=readiness.is_read)
    elif made and is_fresh and _is_by_earlier_model(document, made):
        engine = status.from_earlier_model(made.model)
    elif known.get("reading"):  # it is a poll
        engine = status.recent_status_for_document(project, readiness)
    else:
        engine = status.status_for_document(project, readiness)

    versions = _versions(document, layer, made, read, of)
    state = RoomState(
        versions=versions,
        types=project.types,
        keys=project.keys,
        kb_switches=project.kb_switches,
        type_renames=len(project.type_renames),
        engine=engine,
        language_model=room_status.follow(document),
    )
    reader = person if of is None else ADJUDICATED
    if known.get("reading") != versions["reading"]:
        state["reading"] = reading_of(document, visibility.in_document(document, reader))
    if known.get("suggestions") != versions["suggestions"]:
        if of == ADJUDICATED:
            state["suggestions"] = adjudication.view(document)
        else:
            shown = suggestions.shown_to(person, document) if made else None
            if shown:
                first_suggestions.remember(document, person, shown["names"])
            state["suggestions"] = shown
    if known.get("layer") != versions["layer"]:
        state["layer"] = layers.snapshot(layer)
    if known.get("english") == versions["english"]:
        return state
    if not known.get("reading"):
        state["english"] = _english(document, layer, of, reader)
    elif known.get("english"):  # a caller that polls, and has never asked for this part, is not sent it every time
        with turn_of_a_poll() as has_turn:
            if has_turn:
                state["english"] = _english(document, layer, of, reader)
            else:
                versions["english"] = known["english"]
    return state


def _english(document: Document, layer: Layer | None, of: str | None, reader: str) -> dict[str, str]:
    shown_layers = [layer] if layer else []
    if of == ADJUDICATED:
        shown_layers += document.layers.of_annotators().order_by("pk")
    return english_by_span(document, shown_layers, visibility.in_document(document, reader))


def _is_by_earlier_model(document: Document, made: suggestions.Made) -> bool:
    live = document.project.live_model_id
    if live is None or document.project.models.filter(pk=live, number=made.model or 0).exists():
        return False
    return visibility.for_suggestions(document).is_shared


@repeated.values
def _machine_translation(document_id: int) -> QuerySet[Content, Any]:
    """As the database stores it. Most polls need nothing else of the document's content."""
    return Content.objects.filter(document=document_id).values_list("machine_translation")


def _versions(
    document: Document,
    layer: Layer | None,
    made: suggestions.Made | None,
    read: context_readings.Made | None,
    of: str | None,
) -> Versions:
    project = document.project
    translation_version = zlib.crc32(repr(_machine_translation(document.pk)).encode())
    if of == ADJUDICATED:
        suggestions_version = adjudication.version(document)
    elif made:
        suggestions_version = str(made.at.timestamp())
    else:
        suggestions_version = "none"
    read_at = read.at.timestamp() if read else 0
    has_suggested_names = made is not None  # the gist names them
    words_version = f"{project.glossary}.{project.notes_revision}.{read_at}"
    layer_version = str(layer.revision if layer else 0)
    names_version = suggestions_version if of == ADJUDICATED else layer_version
    return Versions(
        reading=f"{words_version}.{translation_version}.{has_suggested_names:d}",
        suggestions=suggestions_version,
        layer=layer_version,
        english=f"{words_version}.{names_version}",
    )
