"""Housekeeping removes only what it has a reason to, and says so."""

import logging
import os
from datetime import timedelta

import pytest
from django.conf import settings

from annotator.models import KnowledgeBase
from annotator.services.maintenance import cleanup, deletion
from tests.app.steps import add_text, work


@pytest.fixture(autouse=True)
def _no_grace(monkeypatch):
    monkeypatch.setattr(cleanup, "GRACE", timedelta(seconds=-5))


def old_file(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("stored")
    os.utime(path, (0, 0))
    return path


def test_files_that_the_database_knows_nothing_of_stay(project):
    unknown = [
        old_file(settings.DATA_FOLDER / "projects" / "9999" / "models" / "a" / "model.json"),
        old_file(settings.DATA_FOLDER / "knowledge-bases" / "b" / "kb.json"),
        old_file(project.folder / "models" / "c" / "model.json"),
        old_file(project.folder / "exports" / "d.jsonl"),
    ]
    cleanup.tidy()
    assert [path for path in unknown if not path.exists()] == []


def test_the_files_of_what_was_deleted_go_and_each_is_logged(project, lead, caplog):
    add_text(project, "Ali yuko.")
    kb = KnowledgeBase.objects.create(owner=lead, name="Old", folder_name="e", size=1)
    old_file(kb.folder / "kb.json")
    deletion.delete_project(project)
    work()
    KnowledgeBase.objects.all().delete()
    with caplog.at_level(logging.INFO):
        cleanup.tidy()
    assert (project.folder.exists(), kb.folder.exists()) == (False, False)
    assert f"Removed {project.folder}: its project was deleted." in caplog.messages
    assert f"Removed {kb.folder}: its knowledge base was deleted." in caplog.messages


def test_what_a_crash_left_half_written_goes(project):
    add_text(project, "Ali yuko.")
    scratch = old_file(project.folder / "exports" / f".{'0' * 32}-a.jsonl")
    cleanup.tidy()
    project.refresh_from_db()
    assert (scratch.exists(), (project.folder / "indexes" / project.glossary).exists()) == (False, True)
