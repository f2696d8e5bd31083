"""edl link and edl kb."""

import sys
from pathlib import Path

import click

from edl_core import formats
from edl_core.cli import shared
from edl_core.errors import EdlError
from edl_core.kb import KnowledgeBase, build_from, starter_kb
from edl_core.linking import Linker, Ranker, name_of
from edl_core.pipeline.wikipedia import WikipediaCorpus
from edl_core.reading import Reader
from edl_core.text import Document, language_code


@click.command()
@shared.source_argument
@shared.from_option
@shared.lang_option
@shared.lexicon_option
@shared.kb_option
@shared.model_option
@click.option("--no-translation", is_flag=True, help="Match names only as they are written.")
@shared.to_option
@shared.out_option
def link(
    source: Path,
    from_: str | None,
    lang: str,
    lexicons: list[Path],
    kb: Path | None,
    model: Path | None,
    no_translation: bool,
    to: str | None,
    out: Path,
) -> None:
    """Keep the spans and types, and decide every link."""
    to, ranker = to or formats.format_to_write(out), Ranker.load(model) if model else None
    corpus = shared.corpus_of(shared.documents_in(source, from_), lang, lexicons, kb)
    shared.say(formats.write_documents(corpus.linked(corpus.documents, ranker, not no_translation), out, to))


@click.group()
def kb() -> None:
    """Build and search knowledge bases."""


@kb.command()
@shared.sources_argument
@click.option("--lang", "languages", multiple=True, help="Keep only English names and these; repeatable.")
@click.option("--starter", is_flag=True, help="Add the starter KB's places.")
@click.option("--credit", default="", help="Whom to credit, in data cards.")
@shared.out_option
def build(sources: list[Path], languages: list[str], starter: bool, credit: str, out: Path) -> None:
    """Index the entities of dumps, tables and JSONL files into the folder OUT."""
    opened = formats.open_all(sources, report := formats.Report(), None, shared.progress, shared.chosen_encoding())
    count = build_from(opened, out, [language_code(lang) for lang in languages], starter, credit, shared.progress)
    shared.say(report.notes)
    shared.say(report.errors)
    left_out = f" Records left out: {report.errors.total:,}." if report.errors else ""
    shared.say([f"Indexed {count:,} entities into {out}.{left_out}"])


@kb.command()
@shared.kb_option
@shared.lang_option
@shared.lexicon_option
@shared.encoding_option
@click.option("--top", default=10, show_default=True, type=click.IntRange(min=1))
def search(kb: Path | None, lang: str, lexicons: list[Path], top: int) -> None:
    """For each name on standard input, print a line of tab-separated ids, best first."""
    linker = Linker(KnowledgeBase(kb) if kb else starter_kb(shared.progress))
    names = (line.strip().lstrip("\ufeff") for line in sys.stdin)
    reader = Reader(lang)
    if lexicons:
        given = list(names)
        corpus = shared.corpus_of([Document("names", "\n".join(given))], lang, lexicons, kb)
        names, reader = (name for name in given), corpus.readers[lang]
    for name in names:
        click.echo("\t".join(entity.id for entity in linker.search(name_of(name, "", reader), is_whole=True)[:top]))


@kb.command()
@click.argument("dump", type=shared.FILE)
@click.option("--kb", required=True, type=shared.FOLDER, help="Best built with DUMP among its sources.")
@click.option("--glosses", type=click.Path(path_type=Path), help="Also write the links' texts as a lexicon.")
@shared.encoding_option
@shared.out_option
def silver(dump: Path, kb: Path, glosses: Path | None, out: Path) -> None:
    """Turn a Wikipedia's links into a partly labelled corpus, for `edl train --borrow`."""
    (source,) = formats.open_all([dump], formats.Report(), None, shared.progress, shared.chosen_encoding())
    found = WikipediaCorpus(source, KnowledgeBase(kb))
    shared.say(formats.write_documents(found.documents(), out))
    if not found.entries():
        raise EdlError(f"No link in {dump} leads to an entity with a type. Build the KB with Wikidata or GeoNames too.")
    if glosses:
        with formats.output(glosses) as file:
            formats.write_lexicon(found.entries(), file)
