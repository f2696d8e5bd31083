import json

import pytest
from click.testing import CliRunner

from edl_core.cli import main
from edl_core.formats import write_documents
from edl_core.pipeline.tag import annotate
from edl_core.scoring import NERC
from tests import made_up


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def edl(command, input=None, fails=False):
    result = CliRunner().invoke(main, command.split(), input=input, catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.output
    return result.stderr if fails else result.stdout


def records(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_train_tag_and_score_on_conll(tmp_path):
    write_documents(made_up.documents(10), tmp_path / "train.txt")
    write_documents(made_up.documents(3, seed=1), tmp_path / "test.txt")
    edl("train train.txt --lang Swahili --preset light --types PER,GPE --out model")
    for out in ("found.txt", "found.jsonl.gz"):
        edl(f"tag test.txt --lang sw --model model --out {out}")
        scores = json.loads(edl(f"score --gold test.txt --system {out} --types PER,GPE --json"))
        assert scores[NERC]["fscore"] > 0.85
    words = [
        [line.split(" ")[0] for line in (tmp_path / name).read_text().split("\n")] for name in ("test.txt", "found.txt")
    ]
    assert words[0] == words[1]
    (document,) = annotate(["bwana Tobari Lumeka alisema hivyo leo ."], "swa", "model")
    assert [(document.surface(m), m.type, m.kb_id) for m in document.mentions] == [("Tobari Lumeka", "PER", "NIL1")]


def test_tag_with_no_model_and_no_encoder_uses_the_kb(tmp_path):
    (tmp_path / "news.txt").write_text("Amina yuko Dodoma.")
    edl("tag news.txt --lang swa --out out.jsonl")
    assert [(m["text"], m["type"], m["kb_id"]) for m in records(tmp_path / "out.jsonl")[0]["mentions"]] == [
        ("Dodoma", "GPE", "G160196")
    ]


def test_read_gives_each_token_its_sound_and_glosses(tmp_path):
    (tmp_path / "news.txt").write_text("😀 बाढी आयो", encoding="utf-8")
    (tmp_path / "words.tsv").write_text("बाढी\tflood\tdeluge", encoding="utf-8")
    edl("read news.txt --lang ne --lexicon words.tsv --out out.jsonl")
    assert records(tmp_path / "out.jsonl")[0]["tokens"][1] == {
        "start": 2,
        "end": 6,
        "roman": "baaddhii",
        "glosses": ["flood", "deluge"],
        "kinds": ["lexicon", "lexicon"],
    }


def test_build_search_link_and_convert(tmp_path):
    entities = [
        {"id": "Q1", "name": "Dodoma", "type": "GPE"},
        {"id": "Q2", "name": "Moscow", "aliases": {"ru": ["Москва"]}},
    ]
    (tmp_path / "kb.jsonl").write_text("\n".join(map(json.dumps, entities)))
    edl("kb build kb.jsonl --out kb")
    assert edl("kb search --kb kb --lang rus --top 1", "Москва\n\nДодома\n") == "Q2\n\nQ1\n"
    mentions = [{"start": 0, "end": 5, "type": "PER"}, {"start": 11, "end": 17, "type": "GPE"}]
    (tmp_path / "in.jsonl").write_text(json.dumps({"id": "d", "text": "Amina yuko Dodoma.", "mentions": mentions}))
    edl("link in.jsonl --kb kb --out linked.jsonl")
    edl("convert linked.jsonl --out linked.tab")
    rows = [line.split("\t")[3:6] for line in (tmp_path / "linked.tab").read_text().splitlines()]
    assert rows == [["d:0-4", "NIL00001", "PER"], ["d:11-16", "Q1", "GPE"]]


def test_mistakes_get_a_message_and_write_nothing(tmp_path):
    (tmp_path / "plain.txt").write_text("a O\nb O\n")
    (tmp_path / "bad.jsonl").write_text('{"text": "a"}\n{')
    assert "no names" in edl("train plain.txt --lang swa --out model", fails=True)
    assert "bad.jsonl, line 2" in edl("link bad.jsonl --out out.conll", fails=True)
    assert "not a known language" in edl("read plain.txt --lang Elvish --out out.jsonl", fails=True)
    assert "not a model" in edl("tag plain.txt --lang swa --model . --out out.jsonl", fails=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.jsonl", "plain.txt"]


def test_convert_writes_the_good_documents_and_names_the_bad_one(tmp_path):
    (tmp_path / "in.jsonl").write_text(
        '{"text": "a"}\n{"text": "abc", "mentions": [{"start": 0, "end": 99, "type": "P"}]}'
    )
    assert "in.jsonl, line 2" in edl("convert in.jsonl --out out.jsonl", fails=True)
    assert [record["text"] for record in records(tmp_path / "out.jsonl")] == ["a"]


def test_convert_finds_a_texts_annotations_beside_it_and_takes_folders_and_lexicons(tmp_path):
    (tmp_path / "a.txt").write_text("Amina yuko.")
    (tmp_path / "a.ann").write_text("T1\tPER 0 5\tAmina\n")
    edl("convert a.txt --to ltf --out lorelei")
    edl("convert lorelei --out out.conll")
    assert (tmp_path / "out.conll").read_text() == "Amina B-PER\nyuko O\n. O\n\n"
    (tmp_path / "names.csv").write_text("Name;Type;English\nPemba;place;Pemba Island\n")
    edl("convert names.csv --from lexicon --out one.tsv")
    edl("convert one.tsv --from lexicon --out two.tsv")
    assert (tmp_path / "two.tsv").read_text() == "word\tgloss\tentity type\nPemba\tPemba Island\tLOC\n"
