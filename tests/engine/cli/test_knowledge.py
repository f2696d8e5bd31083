"""`edl kb`, and `edl link` with the KB that it builds."""

import json

import pytest

from tests.engine.cli.running import edl, read, write


@pytest.fixture(autouse=True)
def _with_a_kb(_in_the_tests_folder):
    entities = [
        {"id": "Q1", "name": "Dodoma", "type": "GPE"},
        {"id": "Q2", "name": "Moscow", "aliases": {"ru": ["Москва"]}},
    ]
    write("kb.jsonl", "\n".join(map(json.dumps, entities)))
    edl("kb build kb.jsonl --out kb")


def test_search_answers_each_line_by_alias_or_by_sound():
    assert edl("kb search --kb kb --lang rus --top 1", input="Москва\n\nДодома\n").stdout == "Q2\n\nQ1\n"


def test_link_decides_each_mention_and_the_links_survive_conversion():
    mentions = [{"start": 0, "end": 5, "type": "PER"}, {"start": 11, "end": 17, "type": "GPE"}]
    write("in.jsonl", json.dumps({"id": "d", "text": "Amina yuko Dodoma.", "mentions": mentions}))
    edl("link in.jsonl --kb kb --out linked.jsonl")
    edl("convert linked.jsonl --out linked.tab")
    rows = [line.split("\t")[3:6] for line in read("linked.tab").splitlines()]
    assert rows == [["d:0-4", "NIL00001", "PER"], ["d:11-16", "Q1", "GPE"]]
