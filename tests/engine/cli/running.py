"""Runs `edl` in this process. The commands name files in the test's folder, which is the working one."""

import json
from pathlib import Path

from click.testing import CliRunner

from edl_core.cli import main


def _run(command, input=None):
    return CliRunner().invoke(main, command.split(), input=input, catch_exceptions=False)


def edl(command, input=None):
    """The result of a command that must succeed, with its `stdout`, its `stderr`, and both as `output`."""
    result = _run(command, input)
    assert result.exit_code == 0, result.output
    return result


def refusal(command):
    """The message of a command that must fail."""
    result = _run(command)
    assert result.exit_code == 1, result.output
    return result.stderr


def write(name, text, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode(encoding))


def read(name):
    return Path(name).read_text(encoding="utf-8")


def records_in(name):
    return [json.loads(line) for line in read(name).splitlines()]
