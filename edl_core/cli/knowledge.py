"""edl link and edl kb."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from edl_core import formats
from edl_core.cli import shared
from edl_core.formats import Source
from edl_core.kb import Entity, KnowledgeBase, build_kb, read_entities, starter_kb
from edl_core.linking import Linker, name_of
from edl_core.reading import Reader


@click.command()
@shared.source_argument
@shared.from_option
@shared.lang_option
@shared.lexicon_option
@shared.kb_option
@shared.to_option
@shared.out_option
def link(
    source: Path,
    from_: str | None,
    lang: str,
    lexicons: list[Path],
    kb: Path | None,
    to: str | None,
    out: Path,
) -> None:
    """Keep the spans and types, and decide every link."""
    to = to or formats.format_to_write(out)
    corpus = shared.corpus_of(shared.documents_in(source, from_), lang, lexicons, kb)
    shared.say(formats.write_documents(corpus.linked(corpus.documents), out, to))


@click.group()
def kb() -> None:
    """Build and search knowledge bases."""


@kb.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=shared.FILE)
@shared.out_option
def build(sources: list[Path], out: Path) -> None:
    """Index entities from JSONL files into the folder OUT."""

    def entities() -> Iterator[Entity]:
        for source in map(Source.open, sources):
            yield from read_entities(source)
            shared.check(source)

    shared.say([f"Indexed {build_kb(entities(), out, progress=shared.progress):,} entities: {out}"])


@kb.command()
@shared.kb_option
@shared.lang_option
@click.option("--top", default=10, show_default=True, type=click.IntRange(min=1))
def search(kb: Path | None, lang: str, top: int) -> None:
    """For each name on standard input, print a line of tab-separated ids, best first."""
    linker, reader = Linker(KnowledgeBase(kb) if kb else starter_kb(shared.progress)), Reader(lang)
    for line in sys.stdin:
        ranking = linker.rank(name_of(line.strip().lstrip("\ufeff"), "", reader))
        click.echo("\t".join(candidate.entity.id for candidate in ranking.candidates[:top]))
