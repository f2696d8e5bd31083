"""An id means something only within its source. The sheets are model-written."""

import pytest

from edl_core.kb.identity import Counterparts
from tests import made_up
from tests.engine.knowledge_bases import kb_from

HEADING = "id,name,type,description,aliases"

# A row of the old sheet, a row of the new one, and whether they are one entity.
ROWS = [
    ("1,Amina Juma,PER,", "1,Safaricom,ORG,", False),
    ("2,Baraka Ali,PER,nurse", "2,Baraka Ali,PER,head of the clinic", True),
    ("3,Chausiku Omari,PER,mayor", "30,Chausiku Omari,PER,mayor", True),
    ("4,Daudi Mwangi,PER,mayor", "40,Daudi Mwangi,PER,footballer", False),
    ("5,Juma,PER,mayor", "6,Juma,PER,mayor", True),
    ("6,Juma,PER,footballer", "5,Juma,PER,footballer", True),
    ("7,Eliya Kamau,PER,", "7,Eliyah Kamau,PER,", True),
    ("8,Kibera Ward 11,GPE,", "8,Kibera Ward 12,GPE,", False),
    ("9,Jordan,GPE,", "9,Jordan,PER,", False),
    ("10,KRC,ORG,", "10,Kenya Red Cross,ORG,,KRC", True),
    ("Q7,Faraji,PER,", "Q7,Faraji bin Said,PER,", True),
    ("11,Gasper,PER,", "Q8,Gasper,PER,singer", False),
    (",Halima Said,PER,techer", ",Halima Said,PER,head teacher in Lamu", True),
    (",Issa,PER,docter", ",Issa,PER,doctor", True),
    (",Issa,PER,pilot", ",Issa,PER,singer", False),
]
SAME_ENTITIES = [(old_row, new_row) for old_row, new_row, is_same in ROWS if is_same]
ROWS_THAT_ARE_GONE = [old_row for old_row, _, is_same in ROWS if not is_same]


def sheet(rows, name="0.csv"):
    return made_up.source(name, "\n".join([HEADING, *rows]))


def entity_of(kb, row):
    _, name, _, description, *_ = row.split(",")
    namesakes = [match.entity for match in kb.entities_by_alias(name.lower())]
    return next(entity for entity in namesakes if entity.description == description)


@pytest.fixture(scope="module")
def old_kb(tmp_path_factory):
    return kb_from([sheet(old_row for old_row, _, _ in ROWS)], tmp_path_factory.mktemp("old"))


@pytest.fixture(scope="module")
def new_kb(tmp_path_factory):
    return kb_from([sheet(new_row for _, new_row, _ in ROWS)], tmp_path_factory.mktemp("new"))


@pytest.mark.parametrize(("old_row", "new_row"), SAME_ENTITIES)
def test_a_row_that_is_recognisably_the_same_is_followed(old_kb, new_kb, old_row, new_row):
    counterpart = Counterparts(old_kb, new_kb).of(entity_of(old_kb, old_row))
    assert counterpart.id == entity_of(new_kb, new_row).id


@pytest.mark.parametrize("old_row", ROWS_THAT_ARE_GONE)
def test_a_row_that_only_shares_an_id_or_a_name_is_not_followed(old_kb, new_kb, old_row):
    assert Counterparts(old_kb, new_kb).of(entity_of(old_kb, old_row)) is None


@pytest.fixture
def sheets_that_count_from_one():
    return [
        sheet(["1,Amina Juma,PER,", "2,Baraka Ali,PER,"], "people.csv"),
        sheet(["1,Safaricom,ORG,", "2,Baraka Ali,,nurse"], "others.csv"),
    ]


def test_rows_of_two_sheets_with_one_id_are_merged_only_if_they_are_the_same(tmp_path, sheets_that_count_from_one):
    kb = kb_from(sheets_that_count_from_one, tmp_path)
    assert kb.size == 3
    assert [(entity.name, entity.description) for entity in kb.get(["1", "2"]).values()] == [
        ("Amina Juma", ""),
        ("Baraka Ali", "nurse"),
    ]


def test_a_row_whose_id_is_taken_gets_another_and_is_reported(tmp_path, sheets_that_count_from_one):
    (safaricom,) = kb_from(sheets_that_count_from_one, tmp_path).entities_by_alias("safaricom")
    assert safaricom.entity.type == "ORG"
    assert safaricom.entity.id.startswith("1~")
    assert "uses 1 of its ids" in sheets_that_count_from_one[1].report.listed()[0]
