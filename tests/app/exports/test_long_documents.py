"""Merging, writing and scoring cost in step with a document's length. The cost is counted in calls, not seconds."""

import tempfile
from dataclasses import replace
from pathlib import Path

from annotator.services import corpus
from annotator.services.layers import loading
from edl_core import scoring
from edl_core.formats import WRITERS, FileSet, Report, open_all, write_documents
from edl_core.text import Document, Mention, segmented
from tests.app.long_documents import SENTENCE, calls_made, long_document


def half_skipped(sentence_count):
    document = segmented(Document("d", "\n".join([SENTENCE] * sentence_count), annotated=True))
    spans = [(sentence.start, sentence.end) for sentence in document.sentences]
    mentions = tuple(Mention(start, start + 3, "PER", kb_id="Q1") for start, _ in spans[::2])
    return replace(document, mentions=mentions, reviewed=tuple(spans[::2]), skipped=tuple(spans[1::2]))


def test_merging_is_linear(project, asha, juma):
    def cost(sentence_count):
        document = long_document(project, sentence_count)
        return calls_made(lambda: corpus.merge(loading.load_layers([document])[0]))

    assert cost(50) * 11 > cost(500)


def test_writing_every_format_and_reading_standoff_names_is_linear():
    def write_and_read(document):
        with tempfile.TemporaryDirectory() as folder:
            for format, writer in WRITERS.items():
                write_documents([document], Path(folder, format + (writer.extension or ".zip")), format)
            list(FileSet(open_all([Path(folder, "ltf.zip")], Report())).documents())

    short, long = half_skipped(100), half_skipped(1000)
    write_and_read(short)
    assert calls_made(lambda: write_and_read(short)) * 11 > calls_made(lambda: write_and_read(long))


def test_scoring_and_listing_errors_is_linear():
    def cost(sentence_count):
        gold = half_skipped(sentence_count)
        elsewhere = tuple(replace(name, start=name.start + 7, end=name.end + 8) for name in gold.mentions)
        system = replace(gold, mentions=elsewhere)
        return calls_made(lambda: list(scoring.errors_in(scoring.sides_of([gold], [system]))))

    assert cost(100) * 11 > cost(1000)
