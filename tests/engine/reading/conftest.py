from pathlib import Path

import pytest

import annotator
from edl_core.formats import Source, read_documents, read_lexicon
from edl_core.pipeline.corpus import Corpus

SAMPLE = Path(annotator.__file__).parent / "sample"


@pytest.fixture(scope="package")
def nepali():
    """The reader of the sample project's news and lexicon."""
    documents = read_documents(Source.open(SAMPLE / "model-written-news.jsonl"))
    lexicon = list(read_lexicon(Source.open(SAMPLE / "model-written-lexicon.tsv")))
    return Corpus(documents, "nep", lexicon).readers["nep"]
