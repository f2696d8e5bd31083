"""The day-zero tagger: a head trained on the primer, the model-written sentences beside this file."""

import hashlib
import random
import shutil
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import regex
from filelock import FileLock

from edl_core.errors import EdlError
from edl_core.files import home
from edl_core.kb import starter_kb
from edl_core.pretrained.encoder import encoder_key
from edl_core.pretrained.hub import Unavailable
from edl_core.progress import Progress
from edl_core.reading import Glossary, Reader, study
from edl_core.tagging.evidence import Passage, with_evidence
from edl_core.tagging.examples import Example, labelled_examples
from edl_core.tagging.known_names import names_in
from edl_core.tagging.loop import fit
from edl_core.tagging.missed import trust
from edl_core.tagging.rules import Rules
from edl_core.tagging.settings import PRESETS, Settings
from edl_core.tagging.tagger import FORMAT, Tagger
from edl_core.text import DEFAULT_TYPES, Document, Mention, map_type, map_types, segmented
from edl_core.transliteration.sound import is_latin

RECIPE = 4
"""Part of the cache key: raise it when priming would come out differently."""
FOLDER = Path(__file__).with_name("primer")
EPOCHS = 8

_INNERMOST = regex.compile(r"\[([^\[\]|]+)\|(\w+)\]")
_MARKUP = regex.compile(r"\[|\|(\w+)\]|[^\[|]+")
_DOCUMENT_LINES = 12


def _lines(name: str) -> list[str]:
    return [line for line in (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()[1:] if line]


def parse(name: str, marked: str, lang: str) -> Document:
    """A document from text in which names are written [Amina|PER], nested or not."""
    text, starts, mentions = "", [], []
    for part in _MARKUP.finditer(marked):
        if part[0] == "[":
            starts.append(len(text))
        elif part[1]:
            mentions.append(Mention(starts.pop(), len(text), part[1]))
        else:
            text += part[0]
    return segmented(Document(name, text, lang, mentions=tuple(mentions), annotated=True))


def primer() -> Iterator[Document]:
    """Each sentence as written and, in Latin script, again with other people and places from the starter KB."""
    rng = random.Random(0)
    people, places = _lines("people"), [entity.name for entity in starter_kb().most_popular("GPE", 3000)]

    def swap(name: regex.Match) -> str:
        if name[2] == "PER":
            return f"[{rng.choice(people) if ' ' in name[1] else rng.choice(rng.choice(people).split())}|PER]"
        return f"[{rng.choice(places)}|GPE]" if name[2] == "GPE" and " " not in name[1] else name[0]

    def lower(line: str) -> str:
        return regex.sub(r"\|\w+\]", lambda mark: mark[0].upper(), line.lower()) if rng.random() < 0.5 else line

    for lang in sorted(path.stem for path in FOLDER.glob("???.txt")):
        lines = _lines(lang)
        # Half of the swapped sentences lose their capitals, as most scripts have none.
        lines += [lower(_INNERMOST.sub(swap, line)) for line in lines if is_latin(line)]
        for start in range(0, len(lines), _DOCUMENT_LINES):
            yield parse(f"primer-{lang}-{start}", "\n".join(lines[start : start + _DOCUMENT_LINES]), lang)


def _key() -> str:
    return hashlib.sha256(
        repr((RECIPE, FORMAT, [p.read_bytes() for p in sorted(FOLDER.iterdir())])).encode()
    ).hexdigest()[:12]


@cache
def _passages(types: tuple[str, ...]) -> list[Passage]:
    documents, kb = [map_types(document, types) for document in primer()], starter_kb()
    path = home() / "primed" / f"{_key()}.glossary"
    if not path.exists():
        study(documents, lambda lang: (), kb, path)
    glossary, names = Glossary(path), names_in(documents)
    rules = {lang: Rules(Reader(lang, glossary), kb, names, types) for lang in glossary.affixes}
    return [with_evidence(document, rules[document.lang]) for document in documents]


def primer_examples(tagger: Tagger, progress: Progress) -> list[Example]:
    """The primer with a tagger's labels, ready to train on."""
    examples = [e for passage in _passages(tuple(tagger.types)) for e in labelled_examples(passage, tagger.labels)]
    tagger.add_vectors(examples, progress)
    trust(examples)
    return examples


def labels_for(types: Collection[str]) -> list[str]:
    """Those of a project's types that the primer can teach."""
    return sorted({kind for name in DEFAULT_TYPES if (kind := map_type(name, types))})


def _settings(encoder: str) -> Settings:
    return replace(PRESETS["quick"], encoder=encoder, epochs=EPOCHS)


def folder_for(encoder: str, types: Collection[str]) -> Path:
    identity = repr((_key(), encoder_key(encoder), labels_for(types), _settings(encoder)))
    return home() / "primed" / hashlib.sha256(identity.encode()).hexdigest()[:16]


def primed(encoder: str, types: Collection[str], progress: Progress) -> Tagger:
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
            fit(tagger.network, primer_examples(tagger, preparing), tagger.settings, preparing)
            tagger.save(folder)
    return Tagger.load(folder)
