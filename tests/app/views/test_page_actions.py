"""Each thing that a person can do on a project's pages has an address of its own. test_access.py has who may."""

import re

import pytest
from django.apps import apps
from django.contrib import messages
from django.core.files.base import ContentFile
from django.db import transaction
from django.urls import resolve, reverse

from annotator import urls
from annotator.models import KnowledgeBase, Project, Role
from annotator.services import repeated
from annotator.services.imports import uploads
from annotator.services.linking import relinking
from annotator.services.review import consistency, stats
from annotator.services.second_reader import set_up
from annotator.services.speaker import blank_sheet, sheets
from annotator.services.team import accounts
from annotator.services.training import versions
from edl_core.formats import speaker_sheet
from tests.app.steps import add_text, edit, finished, join, mark, upload

WITH_A_ROW = [*urls.project_patterns, *urls.row_patterns]


def filled_sheet(project, lead):
    """It answers the last of the doubts that are left."""
    answer = blank_sheet.rows_for(project, lead)[-1]._replace(english="something")
    return ContentFile(speaker_sheet.as_csv([answer], "Swahili", project.types), "sheet.csv")


@pytest.fixture
def actions(client, settings, monkeypatch, encoder, project, lead, asha, juma):
    """For each action's URL name: the row that its address names, and a form that it accepts."""
    upload(project, "kb.csv", "id,name,type\nK1,Zuberi,PER", "kb")
    unused_kb = KnowledgeBase.objects.create(owner=lead, name="Unused", folder_name="unused", size=0)
    documents = [add_text(project, f"Zuberi {verb}.") for verb in ("yuko", "alifika", "amelala", "alisema")]
    for document, type in zip(documents, ["PER", "PER", "PER", "ORG"], strict=True):
        mark(asha, document, ("Zuberi", type, "NIL"))
    disputed = add_text(project, "Baraka yuko.")
    mark(asha, disputed, ("Baraka", "PER", "NIL"))
    mark(juma, disputed, ("Baraka", "ORG"))
    add_text(project, "Hakuna mtu.")
    edit(asha, documents[0], ("question:0", "Who?"))
    upload(project, "old.conll", "Ali B-PER\nyuko O\n", person="Mzee")
    previewed = project.uploads.get(pk=upload(project, "a.txt", "Habari.", preview=True).params["upload"])
    finished(consistency.request_check(project, lead))
    counts = {"sentences": 1, "names": 1, "held_out_names": 0}
    for number in (1, 2):
        project.models.create(number=number, settings={"preset": "light"}, revisions={}, **counts)
    versions.pin(project.models.first())
    versions.choose_for_corpus(project, project.models.first())
    sheet = sheets.import_sheet(project, lead, filled_sheet(project, lead), "Zawadi")
    # No job runs in these tests, so nothing is sent to these addresses.
    settings.WIKIDATA_SPARQL_URL = settings.WIKIDATA_API_URL = "http://wikidata.invalid/"
    settings.ALLOWS_WIKIDATA_SEARCH = True
    settings.LANGUAGE_MODEL_URL, settings.LANGUAGE_MODEL_NAME = "http://language-model.invalid/", "any"
    set_up.set_tasks(project, ["explanations"])
    Project.objects.filter(pk=project.pk).update(translation_model="facebook/m2m100_418M")
    stats.catch_up(project)
    relink = relinking.rename(project, lead, "NIL1", "Mzee Zuberi")
    project.clusters.filter(link="NIL1").update(offer="K1")
    project.documents.filter(pk=documents[1].pk).update(is_gold=True)
    waiting_job = uploads.receive(project, lead, "documents", [], text="Mvua.")

    client.force_login(lead)
    note = {"kind": "gloss", "word": "maji"}
    for value in ("juice", "water"):
        client.post(reverse("add-note", args=[project.pk]), note | {"value": value})
    last_change = client.get(reverse("lexicon", args=[project.pk])).context["last_change"]

    monkeypatch.setenv("CHINESE_ROOM_ENCODER", encoder)  # distilling is refused with none
    types = [*project.types, ""]
    of_project = {
        "next": {},
        "choose-translation-model": {"translation_model": ""},
        "apply-to-ticked": {"action": "aside", "ids": [disputed.pk]},
        "apply-to-all": {"action": "aside"},
        "accept-offer": {"link": "NIL1", "to": "K1"},
        "decline-offer": {"link": "NIL1"},
        "decline-merge": {"link": "NIL2", "to": "NIL1"},
        "move-mentions": {"link": "NIL1", "to": "K1"},
        "rename-entity": {"link": "NIL1", "name": "Zuberi Hamisi"},
        "add-note": {"kind": "gloss", "word": "yuko", "value": "is at"},
        "change-note": note | {"lang": "swa", "value": "rain"},
        "delete-note": note | {"lang": "swa"},
        "undo-note": {"undo": last_change["id"]},
        "adjudicate-next": {},
        "check-consistency": {},
        "start-scoring": {"system": "asha"},
        "retrain": {"preset": "light"},
        "unpin-model": {},
        "distil": {},
        "tag-corpus-with-live": {},
        "import-sheet": {"speaker": "Neema", "file": filled_sheet(project, lead)},
        "fetch-kb": {"contact": "lead@example.org"},
        "set-live-search": {"is_on": True, "contact": "lead@example.org"},
        "set-language-model": {"tasks": ["names"]},
        "ask-language-model-again": {},
        "borrow": {},
        "try-text": {"text": "Kesho."},
        "tag-files": {"file": ContentFile(b"Leo.", "c.txt"), "format": "jsonl"},
        "export-corpus": {"of": "(silver)", "format": "jsonl"},
        "export-archive": {},
        "invite": {"role": "annotator"},
        "withdraw-invitation": {"invitation": accounts.invite(project, Role.LEAD).pk},
        "set-role": {"username": "juma", "role": "adjudicator"},
        "remove-member": {"username": "juma"},
        "make-password-link": {"username": "juma"},
        "hand-over": {"name": "Mzee (imported)", "username": "juma"},
        "save-queue": {"copies": 2, "blind_percent": 10, "order": "random"},
        "put-first": {"keywords": "flood"},
        "add-preset": {"name": "Rain", "keywords": "rain"},
        "change-preset": {"name": next(iter(project.presets)), "keywords": "rain"},
        "delete-preset": {"name": next(iter(project.presets))},
        "add-files": {"kind": "documents", "file": ContentFile(b"Leo.", "b.txt")},
        "paste-text": {"text": "Kesho."},
        "build-kb": {"file": ContentFile(b"name\nAli", "people.csv"), "languages": "French, de"},
        "switch-kb": {"kb": ""},
        "delete-kb": {"kb": unused_kb.pk},
        "save-settings": {"name": "Rains"},
        "save-types": {"old": types, "new": [*project.types, "DATE"], "key": [""] * len(types)},
        "confirm-delete-project": {"name": project.name},
    }
    return {name: (project, form) for name, form in of_project.items()} | {
        "undo-relink": (relink, {}),
        "fix-finding": (project.findings.first(), {}),
        "dismiss-finding": (project.findings.first(), {}),
        "answer-question": (project.questions.get(), {"text": "A farmer"}),
        "pin-model": (project.models.last(), {}),
        "tag-corpus-with": (project.models.last(), {}),
        "delete-sheet": (sheet, {}),
        "preview-again": (previewed, {"format": "text"}),
        "import-upload": (previewed, {"credit": "Model-written"}),
        "discard-upload": (previewed, {}),
        "confirm-delete-upload": (previewed, {"documents": 0}),
        "cancel-job": (waiting_job, {}),
    }


@repeated.values
def rows_of(model):
    return model.objects.order_by("pk").values_list()


def stored_rows():
    return [rows_of(model) for model in apps.get_app_config("annotator").get_models()]


def outcome_of(client, address, form):
    """The status, any errors shown, and whether anything was stored. Whatever it changed is then undone."""
    client.cookies.pop("messages", None)
    with transaction.atomic():
        before = stored_rows()
        response = client.post(address, form)
        has_changed = stored_rows() != before
        transaction.set_rollback(True)
    shown = messages.get_messages(response.wsgi_request)
    errors = [str(message) for message in shown if message.level >= messages.WARNING]
    return response.status_code, errors, has_changed


def test_each_action_works_for_a_lead_and_changes_nothing_for_somebody_who_may_not(client, project, actions):
    addresses = {name: reverse(name, args=[row.pk]) for name, (row, _) in actions.items()}
    tested_views = {resolve(address).func for address in addresses.values()}
    for pattern in WITH_A_ROW:
        if pattern.name and pattern.callback not in tested_views:
            assert client.post(reverse(pattern.name, args=[project.pk])).status_code == 405, pattern.name

    def outcomes():
        return {name: outcome_of(client, addresses[name], form) for name, (_, form) in actions.items()}

    expected = dict.fromkeys(actions, (302, [], True)) | {"adjudicate-next": (302, [], False)}
    assert outcomes() == expected

    client.force_login(annotator := join(project, "neema"))
    for_annotators = re.compile(r"next|\w+-(offer|merge|mentions|entity|note|relink)")
    for name, outcome in outcomes().items():
        assert for_annotators.fullmatch(name) or outcome == (403, [], False), name

    annotator.memberships.all().delete()
    assert outcomes() == dict.fromkeys(actions, (404, [], False))
