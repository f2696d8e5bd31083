"""edl score."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from edl_core import scoring
from edl_core.cli import console, inputs, options
from edl_core.errors import EdlError
from edl_core.formats.ids import named_in_table
from edl_core.text import Document

_ROW = "{title:20} {precision:>9} {recall:>7} {fscore:>6}"


@click.command()
@click.option("--gold", required=True, type=options.PATH)
@click.option("--system", required=True, type=options.PATH)
@options.types_option
@options.encoding_option
@click.option("--by", multiple=True, type=click.Choice(list(scoring.BREAKDOWNS)), help="Break down; repeatable.")
@click.option("--intervals", is_flag=True, help="Add 95% bootstrap intervals to the set-based measures.")
@click.option("--errors", is_flag=True, help="List the errors in place of the scores.")
@options.kb_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with scores from 0 to 1.")
def score(
    gold: Path,
    system: Path,
    types: list[str],
    by: list[str],
    intervals: bool,
    errors: bool,
    kb: Path | None,
    as_json: bool,
) -> None:
    """Compare a system's mentions with the right ones, by the TAC measures."""
    gold_documents = inputs.documents_in(gold, need_text=False)
    system_documents = inputs.documents_in(system, need_text=False)
    system_documents = _under_ids_of(gold_documents, system_documents)
    gold_documents = _under_ids_of(system_documents, gold_documents)
    if types and inputs.types_in(gold_documents).isdisjoint(types):
        raise EdlError(f"{gold} has no names of the types {', '.join(types)}.")
    aligned_documents = scoring.aligned(gold_documents, system_documents)
    sides = scoring.sides_of(gold_documents, aligned_documents, types)
    console.say_first(scoring.warnings_about(sides))
    if errors:
        texts = {document.id: document.text for document in (*aligned_documents, *gold_documents) if document.text}
        _print_errors(sides, texts, kb, as_json)
        return
    results = scoring.report(sides, by, intervals)
    if as_json:
        for result in results.values():
            del result["gold"], result["system"]
        click.echo(json.dumps(results, indent=2))
    else:
        _print_table(results, by, has_links=any(item.has_known_link for item in sides.gold))


def _under_ids_of(others: list[Document], documents: list[Document]) -> list[Document]:
    """The documents, with any id that a table had to change put back as the others have it."""
    true_ids = named_in_table({other.id for other in others}, {document.id for document in documents})
    return [replace(document, id=true_ids.get(document.id, document.id)) for document in documents]


def _print_errors(sides: scoring.Sides, texts: dict[str, str], kb: Path | None, as_json: bool) -> None:
    errors = list(scoring.errors_in(sides))
    entities = {}
    if kb_ids := scoring.kb_ids_in(errors):
        for kb_id, entity in inputs.kb_in(kb).get(kb_ids).items():
            on_one_line = " ".join(entity.description.split())
            entities[kb_id] = {"name": entity.name, "description": on_one_line}
    for error in errors:
        record = scoring.error_record(error, texts.get(error.document, ""), entities)
        if as_json:
            click.echo(json.dumps(record, ensure_ascii=False))
        else:
            cells = ["" if value is None else str(value) for value in record.values()]
            click.echo("\t".join(cells))


def _print_table(results: dict[str, dict[str, Any]], by: list[str], has_links: bool) -> None:
    heading = _ROW.format(title="", precision="precision", recall="recall", fscore="F1")
    click.echo(f"{heading}  measure")
    for name, result in results.items():
        measure = scoring.MEASURES[name]
        if measure.needs_links and not has_links:
            continue
        line = f"{_row(measure.title, result)}  {name}"
        if interval := scoring.shown_figures(result).get("interval"):
            low, high = interval
            line += f"  F1 from {low:.3f} to {high:.3f}"
        click.echo(line)
        for breakdown in by:
            for value, part in result[breakdown].items():
                click.echo(_row(f"  {value or '(none)'}", part))


def _row(title: str, figures: dict[str, Any]) -> str:
    shown = scoring.shown_figures(figures)
    return _ROW.format(
        title=title,
        precision=_figure(shown["precision"]),
        recall=_figure(shown["recall"]),
        fscore=_figure(shown["fscore"]),
    )


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"
