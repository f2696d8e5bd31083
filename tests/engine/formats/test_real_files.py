"""Every real sample is read whole. The counts here are made without our readers."""

import csv
import gzip
import json
import re

import pytest

from edl_core.formats import Source, read_documents, read_lexicon
from tests.engine.documents import mentions_in, tokens_of
from tests.engine.files import read_paths

CONLL_COMMENT = re.compile(r"# (newdoc|sent_id|text|newpar|translit|source)|-DOCSTART")
TAG_THAT_STARTS_A_NAME = re.compile(r"\s[BS]-[A-Za-z][\w.]*(\s|$)")
WIKTIONARY_HEADWORD = r"(?m)^([^#\t|][^\t|]*)[\t|]"


def files_matching(folder, pattern):
    paths = sorted(folder.glob(pattern))
    assert paths, pattern
    return paths


def word_lines(path):
    lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    return [line for line in lines if line.strip() and not CONLL_COMMENT.match(line)]


def count_notes(report, phrase):
    return sum(phrase in note for note in report.notes)


def count_tokens(document):
    return len(tokens_of(document.sentences))


def test_annotated_corpora_keep_every_word_and_every_name(shared_data):
    for path in files_matching(shared_data, "ner/*/*"):
        lines = word_lines(path)
        documents, report = read_paths(path)

        lines_with_no_word = count_notes(report, "no word")
        assert sum(map(count_tokens, documents)) + lines_with_no_word == len(lines), path

        name_starts = sum(1 for line in lines if TAG_THAT_STARTS_A_NAME.search(line))
        unrepaired_names = len(mentions_in(documents)) - count_notes(report, "starts one")
        assert name_starts - lines_with_no_word <= unrepaired_names <= name_starts, path


@pytest.mark.parametrize("folder", ["news", "linking"])
def test_jsonl_keeps_every_text_and_every_mention(shared_data, folder):
    for path in files_matching(shared_data, f"{folder}/*.jsonl"):
        records = [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]
        expected = [(record["text"], len(record.get("mentions", ()))) for record in records]
        documents, _ = read_paths(path)
        assert [(document.text, len(document.mentions)) for document in documents] == expected, path


@pytest.mark.parametrize(
    ("name", "separator"), [("swa-voa.csv", ","), ("som-topics.tsv", "\t"), ("kik-sentences.tsv", "\t")]
)
def test_a_table_gives_a_document_for_each_cell_of_its_longest_column(shared_data, name, separator):
    path = shared_data / "news" / name
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=separator))

    def characters_in(column):
        return sum(len(row[column]) for row in rows)

    longest_column = max(rows[0], key=characters_in)
    expected = [row[longest_column].split() for row in rows if row[longest_column].strip()]
    documents, _ = read_paths(path)
    assert [document.text.split() for document in documents] == expected


def test_a_lexicon_gives_an_entry_for_each_gloss(shared_data):
    for path in files_matching(shared_data, "lexicons/*.tsv"):
        gloss_count = 0
        for line in path.read_text(encoding="utf-8").split("\n"):
            word, *glosses = line.split("\t")
            if word.strip():
                gloss_count += sum(1 for gloss in glosses if gloss.strip())
        assert len(list(read_lexicon(Source.open(path)))) == gloss_count, path


@pytest.mark.parametrize(
    ("name", "headword_pattern"),
    [
        ("che-wiktionary.tsv", WIKTIONARY_HEADWORD),
        ("yor-wiktionary.tsv", WIKTIONARY_HEADWORD),
        ("swa-freedict.tei", r"<orth>([^<]+)</orth>"),
        ("zho-cedict.txt.gz", r"(?m)^([^#\s]+) "),
    ],
)
def test_a_published_dictionary_loses_no_headword_in_silence(shared_data, name, headword_pattern):
    path = shared_data / "lexicons" / "other" / name
    data = path.read_bytes()
    if path.suffix == ".gz":
        data = gzip.decompress(data)
    headwords = {word.strip() for word in re.findall(headword_pattern, data.decode())}

    source = Source.open(path)
    missing = headwords - {entry.word for entry in read_lexicon(source)}
    reported = source.report.notes.total + source.report.errors.total
    assert len(missing) <= 2 * reported, missing


def test_ltf_has_its_raw_text_and_its_own_tokens(shared_data):
    (ltf,) = shared_data.glob("formats/*.ltf.xml")
    (raw_text,) = shared_data.glob("formats/*.rsd.txt")
    (document,), _ = read_paths(ltf, raw_text)
    assert document.text == raw_text.read_bytes().decode()
    assert count_tokens(document) == ltf.read_text(encoding="utf-8").count("<TOKEN")


def test_a_lorelei_table_gives_a_mention_for_each_row(shared_data):
    path = shared_data / "formats" / "lorelei-edl.tab"
    offsets = re.findall(r":\d+-\d+\t", path.read_text(encoding="utf-8"))
    assert len(mentions_in(read_documents(Source.open(path)))) == len(offsets)


@pytest.fixture
def dragonfly(shared_data):
    return shared_data / "formats" / "dragonfly"


def test_dragonflys_ragged_rows_keep_their_words(dragonfly):
    _heading, *rows = (dragonfly / "doc5_ragged.txt").read_text(encoding="utf-8").splitlines()
    documents, _ = read_paths(dragonfly)
    assert documents[0].text.split() == [row.split()[0] for row in rows if row.strip()]


def test_dragonflys_folders_give_annotators_and_translations(dragonfly):
    documents, _ = read_paths(dragonfly)
    assert [document.annotator for document in documents] == ["", "annotations", "annotations-invalid-bio"]
    assert documents[1].translation


def test_dragonflys_ragged_rows_and_broken_tags_are_reported(dragonfly):
    _, report = read_paths(dragonfly)
    assert count_notes(report, "doc5_ragged.txt, line"), report.notes
    assert count_notes(report, "annotations-invalid-bio/doc1.txt.anno, line"), report.notes
