"""edl read, convert and score."""

import json
from dataclasses import replace
from pathlib import Path

import click

from edl_core import formats, scoring
from edl_core.cli import shared
from edl_core.errors import EdlError
from edl_core.formats import jsonl, tac
from edl_core.reading import Reader
from edl_core.text import Document


@click.command()
@shared.source_argument
@shared.from_option
@shared.lang_option
@shared.lexicon_option
@shared.kb_option
@shared.out_option
def read(source: Path, from_: str | None, lang: str, lexicons: list[Path], kb: Path | None, out: Path) -> None:
    """Write each document as JSONL, with its words' romanizations and glosses."""
    documents = shared.documents_in(source, from_)
    shared.need_language(documents, lang)
    corpus = shared.corpus_of(documents, lang, lexicons, kb)
    with formats.output(out) as file:
        for document in corpus.documents:
            tokens = _tokens(document, corpus.readers[document.lang])
            jsonl.write_record(jsonl.as_record(document) | {"tokens": tokens}, file)


def _tokens(document: Document, reader: Reader) -> list[dict[str, object]]:
    read = reader.sentences(document)
    tokens: list[dict[str, object]] = []
    for sentence, words, phrases in zip(document.sentences, read, reader.phrases(read), strict=True):
        for position, ((start, end), word) in enumerate(zip(sentence.tokens, words, strict=True)):
            # A phrase's entry is surer than a guess at one of its words, but not than the word's own entry.
            together = [p.gloss for p in phrases if p.first <= position < p.last]
            glosses = sorted([*word.glosses, *together], key=lambda gloss: gloss.kind not in ("team", "lexicon"))
            shown = {"glosses": [str(gloss) for gloss in glosses], "kinds": [gloss.kind for gloss in glosses]}
            tokens.append({"start": start, "end": end, "roman": word.roman, **shown})
    return tokens


@click.command()
@shared.source_argument
@shared.from_option
@shared.to_option
@shared.out_option
def convert(source: Path, from_: str | None, to: str | None, out: Path) -> None:
    """Write documents in another format."""
    shared.say(formats.write_documents(shared.documents_in(source, from_), out, to))


@click.command()
@click.option("--gold", required=True, type=shared.FILE)
@click.option("--system", required=True, type=shared.FILE)
@shared.types_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with scores from 0 to 1.")
def score(gold: Path, system: Path, types: list[str], as_json: bool) -> None:
    """Compare a system's mentions with the right ones, by the TAC measures."""
    right, given = (
        [replace(d, id=tac.document_id(d.id)) for d in shared.documents_in(path, need_text=False)]
        for path in (gold, system)
    )
    given = scoring.aligned(right, given)
    if types and not any(mention.type in types for document in right for mention in document.mentions):
        raise EdlError(f"{gold} has no names of the types {', '.join(types)}.")
    results = scoring.score(right, given, types)
    if as_json:
        click.echo(json.dumps({name: counts.as_dict() for name, counts in results.items()}, indent=2))
        return
    click.echo(f"{'':10} {'precision':>9} {'recall':>7} {'F1':>6}  measure")
    has_links = any(mention.kb_id for document in right for mention in document.mentions)
    for name, counts in results.items():
        if has_links or not scoring.MEASURES[name].needs_links:
            figures = f"{counts.precision:9.3f} {counts.recall:7.3f} {counts.fscore:6.3f}"
            click.echo(f"{scoring.MEASURES[name].title:10} {figures}  {name}")
