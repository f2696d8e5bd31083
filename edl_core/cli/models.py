"""edl train and tag."""

from dataclasses import replace
from pathlib import Path

import click

from edl_core import formats
from edl_core.cli import shared
from edl_core.errors import EdlError
from edl_core.files import whole_folder
from edl_core.formats.vectors import read_vectors
from edl_core.linking.ranker import MANIFEST
from edl_core.pretrained import encoder_setting
from edl_core.tagging.settings import PRESETS
from edl_core.text import DEFAULT_TYPES

FORMATS_WITHOUT_LINKS = ("conll", "tokens", "dragonfly", "ltf")

encoder_option = click.option(
    "--encoder",
    default=encoder_setting,
    help="A Hugging Face name or a local folder.  [env: CHINESE_ROOM_ENCODER]",
)


@click.command()
@shared.source_argument
@shared.from_option
@shared.lang_option
@click.option("--preset", type=click.Choice(list(PRESETS)), default="quick", show_default=True)
@click.option("--borrow", multiple=True, type=shared.PATH, help="An annotated corpus in any language; repeatable.")
@click.option(
    "--distil",
    type=shared.FILE,
    help="Unlabelled text, tagged by a quick model for light or zhi to learn from.",
)
@click.option("--vectors", type=shared.FILE, help="GloVe or fastText word vectors, for light or zhi.")
@click.option("--complete", is_flag=True, help="Every name in IN is labelled: allow for no missed ones.")
@click.option("--links-only", is_flag=True, help="Train only the link ranker, for `edl link --model`.")
@click.option("--seed", default=0, show_default=True)
@encoder_option
@shared.lexicon_option
@shared.kb_option
@shared.types_option
@shared.out_option
def train(
    source: Path,
    from_: str | None,
    lang: str,
    preset: str,
    borrow: list[Path],
    distil: Path | None,
    vectors: Path | None,
    complete: bool,
    links_only: bool,
    seed: int,
    encoder: str,
    lexicons: list[Path],
    kb: Path | None,
    types: list[str],
    out: Path,
) -> None:
    """Train a name tagger and, if IN has links, a link ranker. Write them to the folder OUT."""
    documents = shared.documents_in(source, from_)
    shared.need_language(documents, lang)
    lent = [shared.documents_in(path) for path in borrow]
    present = {mention.type for document in documents for mention in document.mentions}
    if not present & set(types or present) and not lent:
        raise EdlError(f"{source} has no names{' of those types' if present else ''} to learn from.")
    settings = replace(PRESETS[preset], encoder=encoder, seed=seed)
    if (vectors or distil) and settings.encoder_use != "none":
        raise EdlError("--vectors and --distil are for the light and zhi presets.")
    unlabelled = [replace(d, mentions=(), annotated=False) for d in shared.documents_in(distil)] if distil else []

    from edl_core.pipeline.ranker_training import train_ranker
    from edl_core.pipeline.training import TrainingData, train_model

    corpus = shared.corpus_of([*documents, *unlabelled], lang, lexicons, kb)
    if links_only:
        ranker = train_ranker(corpus.documents, corpus.readers, corpus.kb, seed=seed, progress=shared.progress)
        if not ranker.confirmed:
            raise EdlError(f"{source} has no links to learn from.")
        with whole_folder(out, MANIFEST) as folder:
            ranker.save(folder)
        shared.say([f"Trained on the links of {len(ranker.confirmed):,} names: {out}"])
        return
    # A corpus that names no language is taken for one of its own.
    borrowed = [shared.corpus_of(other, f"borrowed-{number}", (), kb) for number, other in enumerate(lent)]
    data = TrainingData.of_corpus(corpus, types or sorted(present) or DEFAULT_TYPES, borrowed)
    if distil:
        data = replace(data, unlabelled=[document for document in corpus.documents if not document.annotated])
    if complete:
        settings = replace(settings, missed_names=False)
    model = train_model(data, settings, read_vectors(vectors) if vectors else None, shared.progress)
    model.save(out)
    record = model.tagger.record
    shared.say([f"Trained on {record['sentences']} sentences with {record['names']} names: {out}"])


@click.command()
@shared.source_argument
@shared.from_option
@shared.lang_option
@shared.model_option
@encoder_option
@shared.lexicon_option
@shared.kb_option
@shared.types_option
@shared.to_option
@shared.out_option
def tag(
    source: Path,
    from_: str | None,
    lang: str,
    model: Path | None,
    encoder: str,
    lexicons: list[Path],
    kb: Path | None,
    types: list[str],
    to: str | None,
    out: Path,
) -> None:
    """Find, type and link the names in documents. With no model, the day-zero tagger does it."""
    to = to or formats.format_to_write(out)
    documents = shared.documents_in(source, from_)
    shared.need_language(documents, lang)

    from edl_core.pipeline.model import Model
    from edl_core.pipeline.tag import pipeline_for
    from edl_core.pretrained.hub import Unavailable
    from edl_core.tagging.priming import primed

    loaded = None
    if model:
        loaded = Model.load(model)
    else:
        types = types or list(DEFAULT_TYPES)
        try:
            loaded = Model(primed(encoder, types, shared.progress))
        except Unavailable as error:
            shared.say([f"{error} Only the knowledge base's names are tagged."])
    corpus = shared.corpus_of(documents, lang, lexicons, kb)
    pipeline = pipeline_for(corpus, loaded, types)
    if to in FORMATS_WITHOUT_LINKS:
        found = pipeline.tag(corpus.documents, shared.progress)
    else:
        found = pipeline.tag_and_link(corpus.documents, shared.progress)
    shared.say(formats.write_documents(found, out, to))
