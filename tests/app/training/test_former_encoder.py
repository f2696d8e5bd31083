"""Models that were trained on the former default encoder keep working. A tiny encoder stands in under its name."""

import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.files.base import ContentFile

from annotator.models import Suggestions
from annotator.services.imports import archive_projects
from edl_core.pretrained import DEFAULT_ENCODER, FORMER_DEFAULT_ENCODER
from edl_core.tagging.settings import PRESETS
from tests import made_up
from tests.app.steps import add_text, exported, upload_documents, work
from tests.app.suggested import retrain, state

COMMIT = "0" * 40


@pytest.fixture
def only_former_default(encoder):
    """The hub's cache has it, and the hub cannot be reached."""
    repository = Path(os.environ["HF_HUB_CACHE"], f"models--{FORMER_DEFAULT_ENCODER.replace('/', '--')}")
    shutil.copytree(encoder, repository / "snapshots" / COMMIT)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(COMMIT)
    yield
    shutil.rmtree(repository)


@pytest.mark.long
@pytest.mark.usefixtures("only_former_default")
def test_offline_it_trains_and_suggests_then_survives_an_archive_and_a_new_encoder(project, lead, encoder, monkeypatch):
    monkeypatch.setitem(PRESETS, "quick", replace(PRESETS["quick"], min_steps=5, max_steps=10))
    upload_documents(project, made_up.documents(2))
    monkeypatch.setenv("CHINESE_ROOM_ENCODER", DEFAULT_ENCODER)
    assert "It is live" in retrain(project, preset="quick").message
    assert project.live_model.settings["encoder"] == FORMER_DEFAULT_ENCODER

    document = add_text(project, "bwana Gamesu Pirota alisema hivyo Nairobi .")
    shown = state(document)
    assert Suggestions.objects.get(document=document).model == 1
    assert shown["engine"]["label"] == "Glosses are limited"
    assert f"with “{FORMER_DEFAULT_ENCODER}”, which this machine has" in shown["engine"]["detail"]

    exported(project, "archive")
    copy = archive_projects.create_from_archive(lead, ContentFile(project.exports.first().path.read_bytes(), "a.zip"))
    work()
    state(copy.documents.last())
    assert Suggestions.objects.get(document=copy.documents.last()).model == 1

    monkeypatch.setenv("CHINESE_ROOM_ENCODER", encoder)
    retrain(project, preset="quick")
    assert project.models.first().settings["encoder"] == encoder
