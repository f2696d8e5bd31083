"""Documents in the rows of a table, and tables that are safe to open in a spreadsheet."""

import io

import pytest
from openpyxl import Workbook

from edl_core.formats import FileSet, Source, table
from tests import made_up
from tests.engine.documents import annotated
from tests.engine.files import read_together, text_of, word_pairs


@pytest.fixture
def workbook(tmp_path):
    book = Workbook()
    book.active.append(["Title", "Body"])
    book.active.append(["Mvua", "Mvua kubwa\nimenyesha"])
    book.save(tmp_path / "d.xlsx")
    return Source.open(tmp_path / "d.xlsx")


@pytest.mark.parametrize(
    "text",
    [
        'id,text\n1,"Mvua, na upepo"\n2,Jua kali\n',
        "Habari\r\n\r\nID;TEXT\r\n1;Mvua, na upepo\r\n;\r\n2;Jua kali\r\n",
        "1\tMvua, na upepo\n2\tJua kali\n",
    ],
)
def test_tables_are_read_as_people_save_them(text):
    documents, _ = read_together({"d.csv": text})
    assert [document.text for document in documents] == ["Mvua, na upepo", "Jua kali"]


def test_a_workbooks_column_of_text_is_found(workbook):
    (document,) = FileSet([workbook]).documents()
    assert document.text == "Mvua kubwa\nimenyesha"


def test_another_column_can_be_chosen(workbook):
    (document,) = FileSet([workbook], column="title").documents()
    assert document.text == "Mvua"


def test_a_written_table_holds_no_formula_and_reads_back():
    rows = [("-ni", '=HYPERLINK("x")')]
    out = io.StringIO()
    table.write(rows, out, "\t")
    assert out.getvalue() == '\'-ni\t"\'=HYPERLINK(""x"")"\n'
    assert word_pairs(made_up.source("l.tsv", out.getvalue())) == rows


def test_a_table_of_names_holds_no_formula():
    _heading, row = text_of("names", annotated("=cmd()", (0, 6, "ORG"))).splitlines()
    assert row.startswith("'=cmd(),")
