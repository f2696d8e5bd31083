"""The sample texts are model-written."""

import json

import click
import pytest
from click.testing import CliRunner

from edl_core.cli import main
from edl_core.formats import Source, read_documents

ALBANIAN = "Kryeministri tha të mërkurën në Tiranë se çështja e përmbytjeve në Shkodër është zgjidhur."


def edl(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.mark.parametrize("text", ["Rais alisema “mvua imenyesha” jana mjini Dodoma.", ALBANIAN, "काठमाडौंमा बाढी आयो।"])
@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_a_stray_byte_does_not_garble_the_rest_of_a_utf8_file(tmp_path, text, mark):
    (tmp_path / "d.txt").write_bytes(mark + text.encode() + b"\nThe minister\x92s words")
    source = Source.open(tmp_path / "d.txt")
    assert [document.text for document in read_documents(source)] == [f"{text}\nThe minister\ufffds words"]
    assert "line 2" in source.report.notes[0]


def test_the_chosen_encoding_is_used_for_legacy_files_and_leaves_unicode_ones_alone(tmp_path):
    paths = []
    for encoding in ("cp1252", "utf-8", "utf-16"):
        paths.append(tmp_path / f"{encoding}.txt")
        paths[-1].write_bytes(ALBANIAN.encode(encoding))
    result = edl("convert", *paths, "--encoding", "cp1252", "--out", tmp_path / "out.jsonl")
    assert (result.exit_code, result.output) == (0, "")
    lines = (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()
    assert [json.loads(line)["text"] for line in lines] == [ALBANIAN] * 3


def test_the_chosen_encoding_reaches_lexicons_and_scores(tmp_path):
    (tmp_path / "l.tsv").write_bytes("çështje\tmatter\nujë\twater\n".encode("cp1252"))
    edl("convert", tmp_path / "l.tsv", "--from", "lexicon", "--encoding", "Windows-1252", "--out", tmp_path / "o.tsv")
    assert "çështje" in (tmp_path / "o.tsv").read_text(encoding="utf-8")

    for name, tag in (("gold", "B-GPE"), ("system", "O")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "d.conll").write_bytes(f"në O\nTiranë {tag}\n".encode("cp1252"))
    sides = ["--gold", tmp_path / "gold/d.conll", "--system", tmp_path / "system/d.conll"]
    assert "Tiranë" in edl("score", *sides, "--errors", "--encoding", "cp1252").output


def test_every_command_takes_an_encoding_once():
    commands = [*main.commands.values(), *main.commands["kb"].commands.values()]
    for command in commands:
        if not isinstance(command, click.Group):
            assert [option.name for option in command.params].count("encoding") == 1, command.name


@pytest.mark.parametrize(("encoding", "message"), [("rot13", "not one of the encodings"), ("utf-16", "cannot be read")])
def test_an_encoding_that_cannot_be_right_is_refused_in_plain_words(tmp_path, encoding, message):
    (tmp_path / "d.txt").write_text("Habari za leo")
    result = edl("convert", tmp_path / "d.txt", "--encoding", encoding, "--out", tmp_path / "out.jsonl")
    assert (result.exit_code, message in result.output) == (1, True), result.output
