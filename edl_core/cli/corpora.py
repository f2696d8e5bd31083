"""edl read and convert."""

from itertools import chain, islice
from pathlib import Path

import click

from edl_core import formats
from edl_core.cli import shared
from edl_core.formats import jsonl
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
@shared.sources_argument
@click.option("--from", "from_", type=click.Choice([*formats.READERS, "lexicon"]), help="IN's format.")
@click.option("--column", default="", help="A table's column of text, by name or number.  [default: guessed]")
@shared.to_option
@shared.out_option
def convert(sources: list[Path], from_: str | None, column: str, to: str | None, out: Path) -> None:
    """Write documents in another format, or lexicons as TSV. IN may be files, folders and zip files.

    If some documents cannot be read, the others are written and the command still fails.
    """
    if from_ == "lexicon":
        with formats.output(out) as file:
            formats.write_lexicon(shared.lexicon_in(sources), file)
        return
    documents = shared.files_in(sources, report := formats.Report(), from_, column).documents()
    first = list(islice(documents, 1))
    if first or not report.errors:
        shared.say(formats.write_documents(chain(first, documents), out, to))
    shared.check(report)
