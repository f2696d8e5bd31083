"""What the writers say that they wrote is what their files hold, under ids that stay apart."""

import csv
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edl_core import formats
from edl_core.formats import WRITERS, Files, Report, Source, open_all, read_documents, write_documents
from edl_core.text import Document, Mention, is_nil, segmented
from tests.engine.formats.test_conll import annotated

WORDS = ["Ali", "yuko", "पोखराबाट", "مصر", "😀", ",", ".", "\n"]
ALIKE_IDS = ["a b", "a_b", "a  b", "a\tb", "A_B", "a/b", "a\x01b", "a_b.ltf", "é", "e\u0301", "x" * 160, "x" * 161]
WITHOUT_LINKS = ("conll", "tokens", "dragonfly", "ltf")


@st.composite
def partly_reviewed_documents(draw):
    """With names that nest, overlap, cut words and cross sentences, and sentences that are skipped or unreviewed."""
    text = " ".join(["Leo", *draw(st.lists(st.sampled_from(WORDS), max_size=14))])
    document = segmented(Document("d", text, annotated=True))
    letters = [offset for offset, letter in enumerate(text) if not letter.isspace()]
    edges = st.lists(st.sampled_from(letters), min_size=2, max_size=2).map(lambda pair: (min(pair), max(pair) + 1))
    types, links = st.sampled_from(["PER", "GPE"]), st.sampled_from([None, "Q1", "NIL2"])
    spans = draw(st.lists(edges, max_size=5, unique=True))
    mentions = tuple(Mention(*span, draw(types), kb_id=draw(links)) for span in spans)
    sentences = [(sentence.start, sentence.end) for sentence in document.sentences]
    states = {span: draw(st.sampled_from(["done", "done", "done", "skipped", "unreviewed"])) for span in sentences}
    return replace(
        document,
        mentions=mentions,
        reviewed=tuple(span for span in sentences if states[span] == "done"),
        skipped=tuple(span for span in sentences if states[span] == "skipped"),
    )


def read_back(path, format):
    if format == "tac":
        return list(read_documents(Source.open(path), "tac"))
    if WRITERS[format].extension and not path.stat().st_size:
        return []
    documents = list(Files(open_all([path], report := Report())).documents())
    assert not report.errors
    return documents


def kind_of_link(link):
    if not link:
        return "undecided"
    return "NIL" if is_nil(link) else "in the KB"


@pytest.mark.parametrize("format", sorted(WRITERS))
@settings(max_examples=40)
@given(st.lists(partly_reviewed_documents(), max_size=3))
def test_a_writers_counts_are_those_of_its_files(format, drawn):
    documents = [replace(document, id=f"d{position}") for position, document in enumerate(drawn)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "out" + (WRITERS[format].extension or ".zip"))
        written = formats.write_path(documents, path, format)
        if format == "names":
            rows = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
            names = [(row["type"], row["kb_id"]) for row in rows for _ in range(int(row["mentions"]))]
        else:
            found = read_back(path, format)
            names = [(mention.type, mention.kb_id) for document in found for mention in document.mentions]

    assert written.types == Counter(type for type, _ in names)
    if format in WITHOUT_LINKS:
        assert not written.links
    else:
        assert written.links == Counter(kind_of_link(link) for _, link in names)
    if format not in ("names", "conll"):  # these do not mark documents
        assert written.documents == len(found)
    if format in ("conll", "tokens", "dragonfly"):
        assert written.sentences == sum(len(document.sentences) for document in found)
    elif format == "jsonl":
        assert written.sentences == sum(len(document.reviewed) for document in found)
    elif format in ("ltf", "brat"):
        in_files = sum(len(segmented(document).sentences) for document in found)
        assert written.sentences == in_files - len(written.skipped)


def with_alike_ids():
    return [
        replace(annotated(f"Ali{position} yuko", (0, 3 + len(str(position)), "PER")), id=name)
        for position, name in enumerate(ALIKE_IDS)
    ]


@pytest.mark.parametrize("format", ["tac", "ltf", "brat", "dragonfly", "tokens"])
def test_documents_whose_ids_are_alike_stay_apart(tmp_path, format):
    path = tmp_path / ("out" + (WRITERS[format].extension or ".zip"))
    write_documents(with_alike_ids(), path, format)
    found = read_back(path, format)
    assert len({document.id for document in found}) == len(ALIKE_IDS)
    assert [len(document.mentions) for document in found] == [1] * len(ALIKE_IDS)


def test_no_two_files_would_be_one_where_letter_case_does_not_count(tmp_path):
    write_documents(with_alike_ids(), tmp_path / "out", "brat")
    assert len({path.name.casefold() for path in (tmp_path / "out").glob("*.ann")}) == len(ALIKE_IDS)


def test_a_table_joins_its_ltf_files_when_ids_are_alike(tmp_path):
    documents = [
        replace(document, mentions=(Mention(0, 3, "PER", kb_id=document.text[:5].strip()),))
        for document in with_alike_ids()[:3]
    ]
    write_documents(documents, tmp_path / "texts.zip", "ltf")
    write_documents(documents, tmp_path / "links.tab")
    found = Files(open_all([tmp_path / "texts.zip", tmp_path / "links.tab"], Report())).documents()
    assert sorted((d.text[:4], d.mentions[0].kb_id) for d in found) == [(f"Ali{i}", f"Ali{i}") for i in range(3)]


def test_an_id_that_is_like_no_other_only_loses_its_spaces(tmp_path):
    write_documents(with_alike_ids()[:1], tmp_path / "out.tab")
    assert (tmp_path / "out.tab").read_text().split("\t")[3] == "a_b:0-3"
