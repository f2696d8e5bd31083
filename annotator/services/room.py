"""What the room shows of a document, in three parts that change at different times."""

from collections.abc import Mapping
from typing import Any

import regex

from annotator.models import Document, Layer, Suggestions
from annotator.services import layers, links, upkeep
from annotator.services.reading import reader_for
from annotator.services.status import engine_status
from edl_core.reading import Reader, Word
from edl_core.text import letters

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_LEFT_TO_RIGHT = regex.compile(r"\p{Bidi_Class=L}")


def state(
    document: Document, layer: Layer | None, known: Mapping[str, str], looking_on: bool = False
) -> dict[str, Any]:
    """The parts whose versions differ from the `known` ones, with every part's version."""
    project = document.project
    made = Suggestions.objects.filter(document=document).values_list("knowledge", "made_at").first()
    if not looking_on:
        upkeep.is_on_screen(document, made[0] if made else None)
    versions = {
        "reading": f"{project.glossary}.{project.notes_revision}.{int(document.machine_translation is not None)}",
        "suggestions": str(made[1].timestamp()) if made and not looking_on else "none",
        "layer": str(layer.revision if layer else 0),
    }
    is_stale = made is not None and 0 < made[0] < project.knowledge
    parts = {
        "reading": lambda: _reading(document),
        "suggestions": lambda: None if looking_on else _suggestions(document),
        "layer": lambda: layers.snapshot(layer),
    }
    changed = {name: build() for name, build in parts.items() if known.get(name) != versions[name]}
    return changed | {
        "versions": versions,
        "types": project.types,
        "engine": engine_status(project, document.pk <= project.glossed_through, bool(made) or looking_on, is_stale),
    }


def is_right_to_left(text: str) -> bool:
    """A few Latin names do not turn an Urdu sentence round."""
    return 2 * len(_RIGHT_TO_LEFT.findall(text)) > len(_LEFT_TO_RIGHT.findall(text))


def _reading(document: Document) -> dict[str, Any]:
    text, reader = document.as_text(), reader_for(document.project, document.lang)
    read = reader.sentences(text)
    words = {word.text: word for sentence in read for word in sentence}
    word_number = {form: number for number, form in enumerate(words)}
    english = text.translated_sentences() if document.translation else document.machine_translation or [""] * len(read)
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
        "translated_by": "" if document.translation else document.project.translation_model,
    }


def _word(word: Word, reader: Reader) -> dict[str, Any]:
    """The letters give the browser every offset at which a name may start or end."""
    shown: dict[str, Any] = {"letters": letters(word.text), "sounds": word.sounds, "glosses": word.glosses}
    if word.split:
        shown["stem"] = word.letter_range(word.split)
    if note := reader.designator(word):
        shown["designator"] = {"kind": note.kind, "type": note.value, "author": note.author}
    return shown


def _suggestions(document: Document) -> dict[str, Any] | None:
    row = Suggestions.objects.filter(document=document).first()
    if row is None:
        return None
    entities = links.describe(document.project, (name["link"] for name in row.names))
    return {"names": row.names, "hints": row.hints, "entities": entities}
