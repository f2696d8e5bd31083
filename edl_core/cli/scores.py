"""edl score."""

import json
from dataclasses import replace
from pathlib import Path

import click

from edl_core import scoring
from edl_core.cli import shared
from edl_core.errors import EdlError
from edl_core.formats import tac


@click.command()
@click.option("--gold", required=True, type=shared.PATH)
@click.option("--system", required=True, type=shared.PATH)
@shared.types_option
@click.option("--by", multiple=True, type=click.Choice(list(scoring.BREAKDOWNS)), help="Break down; repeatable.")
@click.option("--intervals", is_flag=True, help="Add 95% bootstrap intervals to the set-based measures.")
@click.option("--errors", is_flag=True, help="List the errors in place of the scores.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with scores from 0 to 1.")
def score(
    gold: Path, system: Path, types: list[str], by: list[str], intervals: bool, errors: bool, as_json: bool
) -> None:
    """Compare a system's mentions with the right ones, by the TAC measures."""
    right, given = (
        [replace(d, id=tac.document_id(d.id)) for d in shared.documents_in(path, need_text=False)]
        for path in (gold, system)
    )
    if types and not any(mention.type in types for document in right for mention in document.mentions):
        raise EdlError(f"{gold} has no names of the types {', '.join(types)}.")
    sides = scoring.sides_of(right, scoring.aligned(right, given), types)
    if errors:
        texts = {document.id: document.text for document in right}
        for error in scoring.errors_in(sides):
            said = " ".join(texts.get(error.document, "")[error.start : error.end].split())
            row = error._asdict() | {"text": said}
            click.echo(json.dumps(row, ensure_ascii=False) if as_json else "\t".join(map(str, row.values())))
        return
    results = scoring.report(sides, by, intervals)
    if as_json:
        click.echo(json.dumps(results, indent=2))
        return
    click.echo(f"{'':20} {'precision':>9} {'recall':>7} {'F1':>6}  measure")
    has_links = any(mention.kb_id for document in right for mention in document.mentions)
    for name, result in results.items():
        if has_links or not scoring.MEASURES[name].needs_links:
            interval = "  F1 from {:.3f} to {:.3f}".format(*result["interval"]) if "interval" in result else ""
            click.echo(f"{_row(scoring.MEASURES[name].title, result)}  {name}{interval}")
            for value, part in (pair for breakdown in by for pair in result[breakdown].items()):
                click.echo(_row(f"  {value or '(none)'}", part))


def _row(title: str, result: dict[str, float]) -> str:
    return f"{title:20} {result['precision']:9.3f} {result['recall']:7.3f} {result['fscore']:6.3f}"
