"""The formats with several files, the limits, and what bad input can do."""

import gzip
import json
import os
import random
import tempfile
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import assume, given
from openpyxl import Workbook

from edl_core.errors import InputError
from edl_core.formats import WRITERS, Files, Report, Source, open_all, read_lexicon, write_documents
from edl_core.kb import read_facts
from edl_core.pipeline.corpus import Corpus
from edl_core.pipeline.tag import tagged
from edl_core.text import segmented
from tests import made_up
from tests.engine.formats.test_conll import annotated, documents, names, pairs, written
from tests.made_up import WIKI

FORUM = (
    '<?xml version="1.0"?>\r\n<doc id="f1"><post author="Zuberi" id="p1">\n'
    '<quote orig_author="Ali">Arusha ni mji.</quote>\nNiko Dodoma &amp; sawa.</post></doc>'
)
TEI = (
    "<TEI><entry><form><orth>maji</orth></form>"
    '<sense><cit type="trans"><quote>water</quote></cit></sense></entry></TEI>'
)
KAIKKI = json.dumps({"word": "maji", "senses": [{"glosses": ["water"]}]})


def read(*files, **options):
    report = Report()
    return list(Files([replace(made_up.source(*file), report=report) for file in files], **options).documents()), report


def round_trip(format, document):
    with tempfile.TemporaryDirectory() as folder:
        write_documents([document], path := Path(folder, "out.zip"), format)
        found = list(Files(open_all([path], report := Report())).documents())
    assert not report.errors
    return found


def spans(document, *fields):
    return sorted({m.span: (m.span, *(getattr(m, field) for field in fields)) for m in document.mentions}.values())


@given(documents())
def test_brat_keeps_the_text_the_spans_and_their_links(document):
    (found,) = round_trip("brat", document)
    assert found.text == document.text
    assume(all(document.surface(m) == document.surface(m).strip("\r\n") for m in document.mentions))  # brat cannot
    assert spans(found, "type", "mention_type", "kb_id") == spans(document, "type", "mention_type", "kb_id")


@given(documents())
def test_ltf_keeps_the_text_its_tokens_and_the_spans_on_words(document):
    (found,) = round_trip("ltf", document := segmented(document))
    on_words = tuple(m for m in document.mentions if any(m.overlaps(s.start, s.end) for s in document.sentences))
    assert (found.text, found.sentences) == (document.text, document.sentences)
    assert spans(found, "type", "mention_type") == spans(replace(document, mentions=on_words), "type", "mention_type")


@given(documents())
def test_the_flat_formats_all_hold_what_conll_does(document):
    (from_tokens,), _ = read(("d.jsonl", written("tokens", document)[0]))
    for found in (from_tokens, *round_trip("dragonfly", document)):
        assert written("conll", found)[0] == written("conll", document)[0]


@given(documents())
def test_a_tac_table_finds_its_places_in_the_text(document):
    (found,), report = read(
        ("d.jsonl", json.dumps({"id": "d", "text": document.text})), ("d.tab", written("tac", document)[0])
    )
    assert (spans(found, "type"), report.errors) == (spans(document, "type"), [])


def test_forum_offsets_count_the_markup_which_is_hidden_with_the_quoted_posts(kb):
    at = FORUM.index("Dodoma")
    (document,), _ = read(("f1.xml", FORUM), ("f.tab", f"run\tm\tDodoma\tf1:{at}-{at + 5}\tQ1\tGPE\tNAM\t1"))
    assert [document.words(sentence) for sentence in document.sentences] == [
        ["Zuberi"],
        ["Niko", "Dodoma", "&amp;", "sawa", "."],
    ]
    expected = [("Zuberi", "PER", "NAM"), ("Dodoma", "GPE", "NAM")]
    assert names([document]) == names(tagged(Corpus([document], "swa"), None, ["PER", "GPE"])) == expected


def test_standoff_names_are_found_after_windows_has_changed_the_line_ends():
    (document,), report = read(("d.txt", "Sawa\r\nsasa\r\nAli"), ("d.ann", "T1\tPER 10 13\tAli\r\n"))
    assert (spans(document), report.notes) == ([((12, 15),)], [])


def test_doccano_in_its_three_forms():
    for marks in (
        {"label": [[0, 3, "PER"]]},
        {"labels": [[0, 3, "PER"]]},
        {"entities": [{"start_offset": 0, "end_offset": 3, "label": "PER"}]},
    ):
        assert names(read(("d.jsonl", json.dumps({"text": "Ali yuko", **marks})))[0]) == [("Ali", "PER", "NAM")]


@pytest.mark.parametrize(
    "text",
    [
        'id,text\n1,"Mvua, na upepo"\n2,Jua kali\n',
        "Habari\r\n\r\nID;TEXT\r\n1;Mvua, na upepo\r\n;\r\n2;Jua kali\r\n",
        "1\tMvua, na upepo\n2\tJua kali\n",
    ],
)
def test_tables_as_people_save_them(text):
    assert [document.text for document in read(("d.csv", text))[0]] == ["Mvua, na upepo", "Jua kali"]


def test_a_workbook_and_another_column(tmp_path):
    (book := Workbook()).active.append(["Title", "Body"])
    book.active.append(["Mvua", "Mvua kubwa\nimenyesha"])
    book.save(tmp_path / "d.xlsx")
    found = [
        next(Files([Source.open(tmp_path / "d.xlsx")], column=column).documents()).text for column in ("", "title")
    ]
    assert found == ["Mvua kubwa\nimenyesha", "Mvua"]


@pytest.mark.parametrize(
    "file",
    [
        ("d.tei", TEI),
        ("d.jsonl", KAIKKI),
        ("d.tsv", "maji\t<ol><li>(drink) water</li></ol>"),
        ("d.json", '{"maji": ["water", "NONE"]}'),
    ],
)
def test_published_dictionaries(file):
    assert pairs(made_up.source(*file)) == [("maji", "water")]


def test_a_table_of_names_is_safe_in_a_spreadsheet():
    assert written("names", annotated("=cmd()", (0, 6, "ORG")))[0].splitlines()[1].startswith("'=cmd(),")


def test_no_id_leads_out_of_a_folder_and_no_zip_is_unpacked(tmp_path):
    write_documents([replace(annotated("Ali"), id="../../evil")], tmp_path / "a" / "out", "brat")
    with zipfile.ZipFile(tmp_path / "a" / "in.zip", "w") as archive:
        archive.writestr("../../evil.txt", "Ali")
    assert [d.text for d in Files(open_all([tmp_path / "a" / "in.zip"], Report())).documents()] == ["Ali"]
    assert {path.parent.name for path in tmp_path.rglob("*evil*")} == {"out"}


def test_input_past_a_limit_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", "a" * 3_000_000)
    with pytest.raises(InputError, match="over the limit of 2 MB"):
        open_all([tmp_path / "big.zip"], Report(), limit=2_000_000)
    (tmp_path / "big.jsonl.gz").write_bytes(gzip.compress(b'{"text": "a"}\n' * 200_000))
    with pytest.raises(InputError, match="over the limit of 2 MB"):
        list(open_all([tmp_path / "big.jsonl.gz"], Report(), limit=2_000_000)[0].lines())
    for file, message in [
        (("a.txt", "a " * 600_000), "limit of 1,000,000 characters"),
        (("a.xml", '<!DOCTYPE a [<!ENTITY b "bb">]><LCTL_TEXT>&b;</LCTL_TEXT>'), "never expanded"),
        (("a.xml", "<LCTL_TEXT>" + "<a>" * 200), "nested elements"),
        (("a.jsonl", '{"text": "a", "b": ' + "[" * 5000 + "]" * 5000 + "}"), "line 1"),
    ]:
        found, report = read(file)
        assert (found, message in report.errors[0]) == ([], True), report.errors


def samples():
    """A small good file of each format, by name."""
    document, files = annotated("Abu Ali yuko.\nSawa", (0, 7, "PER", "NAM", "Q1"), translation="A\nB"), {}
    for format, writer in WRITERS.items():
        if writer.extension:
            files[f"{format}{writer.extension}"] = written(format, document)[0]
        else:
            writer.write([document], lambda name, text, format=format: files.update({f"{format}/{name}": text}))
    others = {
        "f.xml": FORUM,
        "d.tei": TEI,
        "k.jsonl": KAIKKI,
        "w.xml": WIKI,
        "c.txt": "銀行 银行 [yin2] /bank/",
        "n.json": '{"a": ["b", "PER"]}',
    }
    return (
        files
        | others
        | {
            "w.json": '{"id": "Q1", "labels": {"en": {"language": "en", "value": "A"}}, "claims": {}}',
            "f.nt": '<http://rdf.freebase.com/ns/m.1> <http://rdf.freebase.com/ns/type.object.name> "A\\u00e9"@en .',
            "g.txt": "1\tA\tA\t\t1.0\t2.0\tP\tPPL\tTZ\t\t\t\t\t\t5",
            "l.tab": "origin\tentity_type\tentityid\tname\nGEO\tGPE\t1\tA",
        }
    )


def fuzz(seed, folder):
    """Damage one file among its fellows, and give it to every reader."""
    rng, files = random.Random(seed), samples()
    name = rng.choice(sorted(files))
    data = bytearray(files[name].encode())
    for _ in range(rng.randint(1, 4)):
        at, start = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        odd = [
            b"",
            b"\t",
            b"\n",
            b'"',
            b"\0",
            b"\xff",
            b"9" * 30,
            b"-",
            b"<",
            b"{",
            b"[]",
            b"null",
            b"\\ud800",
            "²".encode(),
            b" ",
        ]
        data[at : at + rng.choice((0, 1, 1, 8))] = rng.choice([*odd, data[start : start + 12]])
    for other in (own for own in files if own.partition("/")[0] == name.partition("/")[0]):
        (path := folder / str(seed) / other).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if other == name else files[other].encode())
    for reader in (
        lambda source: Files(open_all([folder / str(seed)], Report())).documents(),
        read_lexicon,
        read_facts,
    ):
        with suppress(InputError):
            list(reader(Source.open(folder / str(seed) / name)))


def test_damaged_files_raise_only_our_own_error(tmp_path):
    for seed in range(int(os.environ.get("FUZZ_RUNS", "400"))):
        fuzz(seed, tmp_path)
