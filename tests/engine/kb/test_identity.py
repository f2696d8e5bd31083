"""An id means something only within its source. The sheets are model-written."""

import pytest

from edl_core.kb import KnowledgeBase, build_from
from edl_core.kb.identity import Counterparts
from tests import made_up

HEADING = "id,name,type,description,aliases\n"


def built(folder, *sheets):
    sources = [made_up.source(f"{number}.csv", HEADING + "\n".join(rows)) for number, rows in enumerate(sheets)]
    build_from(sources, folder)
    return KnowledgeBase(folder), sources


# The old row, the new row, and whether they are one entity.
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


@pytest.fixture(scope="module")
def old_and_new(tmp_path_factory):
    sheets = [[row[side] for row in ROWS] for side in (0, 1)]
    return [built(tmp_path_factory.mktemp("sheet") / "kb", sheet)[0] for sheet in sheets]


def entity_of(kb, row):
    _, name, _, description, *_ = row.split(",")
    return next(entity for entity, _ in kb.entities_by_alias(name.lower()) if entity.description == description)


@pytest.mark.parametrize(("old_row", "new_row", "is_same"), ROWS)
def test_a_row_is_followed_only_if_it_is_recognisably_the_same(old_and_new, old_row, new_row, is_same):
    old, new = old_and_new
    found = Counterparts(old, new).of(entity_of(old, old_row))
    assert (found and found.id) == (entity_of(new, new_row).id if is_same else None)


def test_two_sheets_that_count_from_one_keep_their_entities_apart(tmp_path):
    people = ["1,Amina Juma,PER,", "2,Baraka Ali,PER,"]
    others = ["1,Safaricom,ORG,", "2,Baraka Ali,,nurse"]
    kb, sources = built(tmp_path / "kb", people, others)
    assert kb.size == 3
    assert [(entity.name, entity.description) for entity in kb.get(["1", "2"]).values()] == [
        ("Amina Juma", ""),
        ("Baraka Ali", "nurse"),
    ]
    ((safaricom, _),) = kb.entities_by_alias("safaricom")
    assert (safaricom.type, safaricom.id[:2]) == ("ORG", "1~")
    assert "uses 1 of its ids" in sources[1].report.listed()[0]
