import pytest

from tests.engine.cli.running import refusal, write


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("train plain.txt --lang swa --out model", "no names"),
        ("link bad.jsonl --out out.conll", "bad.jsonl, line 2"),
        ("read plain.txt --lang Elvish --out out.jsonl", "not a known language"),
        ("tag plain.txt --lang swa --model . --out out.jsonl", "not a model"),
    ],
)
def test_a_mistake_gets_a_message_and_writes_nothing(tmp_path, command, message):
    write("plain.txt", "a O\nb O\n")
    write("bad.jsonl", '{"text": "a"}\n{')
    assert message in refusal(command)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.jsonl", "plain.txt"]
