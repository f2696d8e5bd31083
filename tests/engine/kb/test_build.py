import pytest

from edl_core.errors import EdlError
from edl_core.kb import Entity, build_from, build_kb
from tests import made_up


def test_a_source_of_nothing_but_faults_is_refused(tmp_path):
    with pytest.raises(EdlError, match=r"kb.jsonl, line 1"):
        build_from([made_up.source("kb.jsonl", '{"name": "no id"}')], tmp_path / "kb")


def test_a_kb_never_replaces_a_folder_of_other_files(tmp_path):
    (tmp_path / "thesis.txt").write_text("precious")
    with pytest.raises(EdlError, match="other files"):
        build_kb([[Entity("1", "Paris")]], tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]
