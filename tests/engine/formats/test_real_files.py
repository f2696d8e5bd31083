"""Every real sample is read whole. The counts here are made without our readers."""

import csv
import gzip
import json
import re

from edl_core.formats import Files, Report, Source, open_all, read_documents, read_lexicon


def read(*paths):
    documents = list(Files(open_all(paths, report := Report())).documents())
    assert not report.errors, paths
    return documents, report


def test_annotated_corpora(shared_data):
    for path in sorted(shared_data.glob("ner/*/*")):
        lines = [line for line in path.read_text("utf-8-sig", "replace").split("\n") if line.strip()]
        words = [
            line for line in lines if not re.match(r"# (newdoc|sent_id|text|newpar|translit|source)|-DOCSTART", line)
        ]
        documents, report = read(path)
        wordless = sum("no word" in note for note in report.notes)
        assert sum(len(s.tokens) for d in documents for s in d.sentences) + wordless == len(words), path
        starts = sum(bool(re.search(r"\s[BS]-[A-Za-z][\w.]*(\s|$)", line)) for line in words)
        repaired = sum("starts one" in note for note in report.notes)
        assert starts - wordless <= sum(len(d.mentions) for d in documents) - repaired <= starts, path


def test_jsonl(shared_data):
    for path in sorted([*shared_data.glob("news/*.jsonl"), *shared_data.glob("linking/*.jsonl")]):
        records = [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]
        assert [(d.text, len(d.mentions)) for d in read(path)[0]] == [
            (r["text"], len(r.get("mentions", ()))) for r in records
        ]


def test_tables(shared_data):
    for name, separator in (("swa-voa.csv", ","), ("som-topics.tsv", "\t"), ("kik-sentences.tsv", "\t")):
        with (shared_data / "news" / name).open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter=separator))
        column = max(rows[0], key=lambda own: sum(len(row[own]) for row in rows))
        expected = [row[column].split() for row in rows if row[column].strip()]
        assert [document.text.split() for document in read(shared_data / "news" / name)[0]] == expected


def test_lexicons(shared_data):
    for path in sorted(shared_data.glob("lexicons/*.tsv")):
        rows = [line.split("\t") for line in path.read_text(encoding="utf-8").split("\n")]
        expected = sum(bool(cell.strip()) for word, *glosses in rows if word.strip() for cell in glosses)
        assert len(list(read_lexicon(Source.open(path)))) == expected, path
    other = shared_data / "lexicons" / "other"
    for name, pattern in [
        ("che-wiktionary.tsv", r"(?m)^([^#\t|][^\t|]*)[\t|]"),
        ("yor-wiktionary.tsv", r"(?m)^([^#\t|][^\t|]*)[\t|]"),
        ("swa-freedict.tei", r"<orth>([^<]+)</orth>"),
        ("zho-cedict.txt.gz", r"(?m)^([^#\s]+) "),
    ]:
        data, source = (other / name).read_bytes(), Source.open(other / name)
        headwords = set(re.findall(pattern, (gzip.decompress(data) if name.endswith("gz") else data).decode()))
        missing = {word.strip() for word in headwords} - {entry.word for entry in read_lexicon(source)}
        assert len(missing) <= 2 * (source.report.notes.total + source.report.errors.total), (name, missing)


def test_ltf_has_its_raw_text_and_its_own_tokens(shared_data):
    (ltf,), (raw,) = (list(shared_data.glob(f"formats/*.{ending}")) for ending in ("ltf.xml", "rsd.txt"))
    (document,), _ = read(ltf, raw)
    assert document.text == raw.read_bytes().decode()
    assert sum(len(sentence.tokens) for sentence in document.sentences) == ltf.read_text(encoding="utf-8").count(
        "<TOKEN"
    )


def test_a_lorelei_table(shared_data):
    path = shared_data / "formats" / "lorelei-edl.tab"
    rows = re.findall(r":\d+-\d+\t", path.read_text(encoding="utf-8"))
    assert sum(len(document.mentions) for document in read_documents(Source.open(path))) == len(rows)


def test_dragonflys_ragged_rows_and_broken_tags_are_repaired_and_reported(shared_data):
    folder = shared_data / "formats" / "dragonfly"
    documents, report = read(folder)
    rows = [line for line in (folder / "doc5_ragged.txt").read_text(encoding="utf-8").splitlines()[1:] if line.strip()]
    assert documents[0].text.split() == [row.split()[0] for row in rows]
    assert [document.annotator for document in documents] == ["", "annotations", "annotations-invalid-bio"]
    assert documents[1].translation
    for name in ("doc5_ragged.txt, line", "annotations-invalid-bio/doc1.txt.anno, line"):
        assert any(name in note for note in report.notes), report.notes
