"""The day-zero tagger: a `quick` tagger that has been trained on the primer alone."""

import hashlib
import shutil
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from pathlib import Path

from filelock import FileLock

from edl_core.errors import EdlError
from edl_core.files import home
from edl_core.kb import starter_kb
from edl_core.pretrained.encoder import encoder_key
from edl_core.pretrained.hub import Unavailable
from edl_core.progress import Progress
from edl_core.reading import Glossary, Reader, build_glossary
from edl_core.tagging.evidence import Passage, with_evidence
from edl_core.tagging.examples import Example, labelled_examples
from edl_core.tagging.known_names import names_in
from edl_core.tagging.loop import fit
from edl_core.tagging.missed import trust
from edl_core.tagging.primer_text import FOLDER, primer
from edl_core.tagging.rules import Rules
from edl_core.tagging.settings import PRESETS, Settings
from edl_core.tagging.tagger import FORMAT, Tagger
from edl_core.text import DEFAULT_TYPES, TypeSet, map_type, map_types

RECIPE = 4
"""Part of the cache key: raise it when priming would come out differently."""
EPOCHS = 8
_PRIMER_KEY_CHARACTERS = 12
_FOLDER_NAME_CHARACTERS = 16


def _digest(identity: object) -> str:
    return hashlib.sha256(repr(identity).encode()).hexdigest()


def _primer_key() -> str:
    """It changes with the primer's text, the recipe and the format of models."""
    files = [path.read_bytes() for path in sorted(FOLDER.iterdir())]
    return _digest((RECIPE, FORMAT, files))[:_PRIMER_KEY_CHARACTERS]


@cache
def _passages(types: TypeSet) -> list[Passage]:
    documents = [map_types(document, types) for document in primer()]
    kb = starter_kb()
    glossary_path = home() / "primed" / f"{_primer_key()}.glossary"
    if not glossary_path.exists():
        build_glossary(documents, entries=lambda lang: (), kb=kb, path=glossary_path)
    glossary = Glossary(glossary_path)
    names = names_in(documents)
    rules_by_lang = {lang: Rules(Reader(lang, glossary), kb, names, types) for lang in glossary.affixes}
    return [with_evidence(document, rules_by_lang[document.lang]) for document in documents]


def primer_examples(tagger: Tagger, types: Collection[str], progress: Progress) -> list[Example]:
    """The primer with a tagger's labels, ready to train on."""
    examples = []
    for passage in _passages(_narrowed(types, tagger.types)):
        examples += labelled_examples(passage, tagger.labels)
    tagger.add_vectors(examples, progress)
    trust(examples)
    return examples


def _narrowed(types: Collection[str], names: Collection[str]) -> TypeSet:
    return replace(TypeSet.of(types), names=tuple(names))


def labels_for(types: Collection[str]) -> list[str]:
    """Those of a project's types that the primer can teach."""
    mapped = {map_type(primer_type, types) for primer_type in DEFAULT_TYPES}
    return sorted(label for label in mapped if label)


def _settings(encoder: str) -> Settings:
    return replace(PRESETS["quick"], encoder=encoder, epochs=EPOCHS)


def folder_for(encoder: str, types: Collection[str]) -> Path:
    """Where the day-zero tagger for this encoder and these types is kept, once it has been trained."""
    identity: list[object] = [_primer_key(), encoder_key(encoder), labels_for(types), _settings(encoder)]
    identity += TypeSet.of(types).former_names
    return home() / "primed" / _digest(tuple(identity))[:_FOLDER_NAME_CHARACTERS]


def day_zero_tagger(encoder: str, types: Collection[str], progress: Progress) -> Tagger:
    """The day-zero tagger for these types. It is trained on first use, and kept."""

    def preparing(stage: str, done: int, total: int) -> None:
        progress(f"Preparing the day-zero tagger: {stage.lower()}", done, total)

    if not labels_for(types):
        raise EdlError(f"The day-zero tagger knows only {', '.join(DEFAULT_TYPES)}. Train a model for other types.")
    folder = folder_for(encoder, types)
    with FileLock(folder.with_suffix(".lock")):
        try:
            return Tagger.load(folder)
        except Unavailable:
            raise
        except EdlError:  # not made yet, or damaged
            shutil.rmtree(folder, ignore_errors=True)
            tagger = Tagger(_settings(encoder), labels_for(types))
            examples = primer_examples(tagger, types, preparing)
            fit(tagger.network, examples, tagger.settings, preparing)
            tagger.save(folder)
    return Tagger.load(folder)
