import gzip
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edl_core.errors import InputError
from edl_core.formats import WRITERS, Source, detect, read_documents, read_lexicon, table
from edl_core.formats.vectors import read_vectors
from edl_core.text import Document, Mention, segmented
from tests import made_up
from tests.engine.text.test_segment import awkward_text


def written(format, *documents):
    notes = WRITERS[format].write(documents, out := io.StringIO()).notes()
    return out.getvalue(), notes


def annotated(text, *mentions, **fields):
    return Document("d", text, mentions=tuple(Mention(*m) for m in mentions), annotated=True, **fields)


def pairs(source):
    return [entry[:2] for entry in read_lexicon(source)]


def names(documents):
    return [(document.surface(m), m.type, m.mention_type) for document in documents for m in document.mentions]


@st.composite
def documents(draw):
    text = "x" + draw(awkward_text)
    edges = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    kinds = st.tuples(
        st.sampled_from(["PER", "GPE"]), st.sampled_from(["NAM", "NOM"]), st.sampled_from([None, "Q1", "NIL2"])
    )
    return annotated(text, *((*span, *draw(kinds)) for span in draw(st.lists(edges, max_size=4))), lang="swa")


@given(documents())
def test_jsonl_loses_nothing(document):
    document = replace(document, reviewed=((0, 1),), translation="x", genre="news")
    assert list(read_documents(made_up.source("d.jsonl", written("jsonl", document)[0]))) == [document]


@given(documents())
def test_tac_keeps_spans_and_types(document):
    read = read_documents(made_up.source("d.tab", written("tac", document)[0]))
    assert [(m.span, m.type, m.mention_type) for d in read for m in d.mentions] == [
        (m.span, m.type, m.mention_type) for m in document.mentions
    ]


@given(documents())
def test_conll_keeps_every_token_and_writes_what_it_reads(document):
    first, _ = written("conll", document)
    tokens = "".join(document.text[a:b] for sentence in segmented(document).sentences for a, b in sentence.tokens)
    assert "".join(line.split(" ")[0] for line in first.split("\n")) == tokens
    assert written("conll", *read_documents(made_up.source("d.conll", first)))[0] == first


def test_conll_tags_exactly_the_named_words_and_splits_a_token_if_need_be():
    assert written("conll", annotated('"Abu Ali"', (1, 8, "PER")))[0] == '" O\nAbu B-PER\nAli I-PER\n" O\n\n'
    assert written("conll", annotated("Ali yuko", (0, 4, "PER")))[0] == "Ali B-PER\nyuko O\n\n"
    assert written("conll", annotated("Nepalko", (0, 5, "GPE")))[0] == "Nepal B-GPE\nko O\n\n"


def test_conll_says_what_it_leaves_out():
    text, notes = written(
        "conll", annotated("Bank of Nepal\nsawa", (0, 13, "ORG"), (8, 13, "GPE"), reviewed=((0, 13),))
    )
    assert text == "Bank B-ORG\nof I-ORG\nNepal I-ORG\n\n"
    assert notes == ["Unreviewed or skipped sentences left out: 1.", "Nested or overlapping names left out: 1."]


def test_tac_has_inclusive_ends_and_only_documents_with_nothing_unreviewed():
    whole = annotated("Ali na Ali\nsawa", (0, 3, "PER"), (7, 10, "PER"), reviewed=((0, 10),), skipped=((11, 15),))
    text, notes = written("tac", whole, replace(whole, id="e", skipped=()))
    assert [line.split("\t")[2:] for line in text.splitlines()] == [
        ["Ali", "d:0-2", "NIL00001", "PER", "NAM", "1.0"],
        ["Ali", "d:7-9", "NIL00002", "PER", "NAM", "1.0"],
    ]
    assert notes == [
        "Undecided links written as NILs of their own: 2.",
        "Documents left out because they have unreviewed sentences: 1.",
        "Skipped, not annotated: d [11, 15]",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Abu B-PER\nAli I-PER\nyuko O\n",
        "Abu\tb-per\r\nAli\ti-per\r\nyuko\to\r\n\r\n\r\n",
        "My corpus\n\nword,tag\nAbu,B-PER\nAli,I-PER\nyuko,O\n.,O\n,\n",
        '"Abu","B-PER"\n"Ali","I-PER"\n",","O"\n',
        "-DOCSTART- -X- O\n\nAbu NN I-PER\nAli NN I-PER\nyuko VB O\n",
        "# text = Abu Ali yuko\n1\tAbu\tB-PER\t-\n2\tAli\tE-PER\t-\n3\tyuko\tO\t-\n",
        "Abu\tA b u\tB-PER.NAM\nAli\tA l i\tI-PER.NAM\nyuko\ty u k o\tO\n",
    ],
)
def test_conll_dialects_give_the_same_names(text):
    assert names(read_documents(made_up.source("d.txt", text))) == [("Abu Ali", "PER", "NAM")]


@pytest.mark.parametrize(
    "text",
    [
        "Ontem o presidente Lula visitou Recife.",
        "Wateja wa M-Pesa\nWatu wa M-Pesa\nBei ya M-Pesa",
        "Viva o rei\nViva o sol",
    ],
)
def test_prose_is_never_taken_for_conll(text):
    assert list(read_documents(made_up.source("d.txt", text))) == [Document("d", text)]


def test_cc_cedict_gives_both_scripts():
    entries = pairs(made_up.source("cedict.txt", "# comment\n銀行 银行 [yin2 hang2] /bank/CL:家[jia1]/\n"))
    assert list(entries) == [("銀行", "bank"), ("银行", "bank")]


def test_conll_repairs_are_reported_and_no_word_is_dropped():
    given = made_up.source("d.conll", "a O\nb O\nAli I-PER\nlost\nc O\nd O\n")
    (document,) = read_documents(given)
    assert document.text == "a b Ali lost c d"
    assert [note.split(":")[0] for note in given.report.notes] == ["d.conll, line 4", "d.conll, line 3"]


def test_a_bad_line_is_named_and_the_good_ones_arrive():
    bad_span = json.dumps({"text": "abc", "mentions": [{"start": 0, "end": 99, "type": "PER"}]})
    given = made_up.source(
        "d.jsonl", "\n".join(['{"TEXT": "one"}', bad_span, "", "{oops", '{"id": 7, "text": "two"}', "{}"])
    )
    assert [(d.id, d.text) for d in read_documents(given)] == [("d-1", "one"), ("7", "two")]
    assert [str(error).split(":")[0] for error in given.report.errors] == [f"d.jsonl, line {n}" for n in (2, 4, 6)]
    assert "[0, 99]" in str(given.report.errors[0])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_encodings_and_compression_make_no_difference(tmp_path, encoding):
    text = "Prezydent odwiedził wczoraj Łódź i Świnoujście, gdzie spotkał się z mieszkańcami.\r\nPóźniej wrócił."
    (tmp_path / "d.txt.gz").write_bytes(gzip.compress(text.encode(encoding)))
    assert list(read_documents(Source.open(tmp_path / "d.txt.gz"))) == [Document("d", text)]


def test_a_file_that_is_not_text_is_refused(tmp_path):
    (path := tmp_path / "d.txt").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    with pytest.raises(InputError, match="not a text file"):
        detect(Source.open(path))


@pytest.mark.parametrize(
    "text",
    [
        "maji\twater\nmto\triver\tstream\n",
        "maji;water\r\n\r\n;;\r\nmto;river;stream\r\n",
        'My words\n\nWORD,Gloss\n"maji",water\nmto,river,stream\n',
        "English\tSwahili\tEnglish 2\nwater\tmaji\t\nriver\tmto\tstream\n",
        "A title\nmaji\twater\nmto\triver\tstream",
    ],
)
def test_lexicons_as_people_save_them(text):
    given = made_up.source("l.tsv", text)
    assert (pairs(given), given.report.errors) == ([("maji", "water"), ("mto", "river"), ("mto", "stream")], [])


def test_a_lexicon_may_have_bare_quotation_marks_or_a_quoted_line_break():
    given = made_up.source("l.tsv", 'a\t"bare\nb\tend"\nc\t"two\nlines"\nd\n')
    assert (pairs(given)) == [("a", '"bare'), ("b", 'end"'), ("c", "two lines")]
    assert "line 5" in str(given.report.errors[0])


def test_a_lexicon_with_english_first_is_not_read_backward():
    pairs = "water maji,river mto,school shule,road barabara,bridge daraja,rain mvua,village kijiji"
    with pytest.raises(InputError, match="English first"):
        list(read_lexicon(made_up.source("l.tsv", pairs.replace(" ", "\t").replace(",", "\n"))))


def test_a_written_table_holds_no_formula_and_reads_back():
    table.write([("-ni", '=HYPERLINK("x")')], out := io.StringIO(), "\t")
    assert out.getvalue() == '\'-ni\t"\'=HYPERLINK(""x"")"\n'
    assert (pairs(made_up.source("l.tsv", out.getvalue()))) == [("-ni", '=HYPERLINK("x")')]


def test_word_vectors_in_both_forms(tmp_path):
    for heading in ("", "2 2\n"):
        (path := tmp_path / "v.vec").write_text(f"{heading}Maji 1 2\nmto 3 4 \n")
        assert {word: list(vector) for word, vector in read_vectors(path).items()} == {"maji": [1, 2], "mto": [3, 4]}
    path.write_text("maji 1 2\nmto 3\n")
    with pytest.raises(InputError, match="line 2"):
        read_vectors(path)
