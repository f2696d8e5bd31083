"""The queue, the team's work together, and what a lead learns of it."""

import csv
import io
import json

import pytest
from django.urls import reverse

from annotator.models import ADJUDICATED, Project
from annotator.services.layers import layers
from annotator.services.linking import candidates, team_labels
from annotator.services.projects import document_actions, document_search, mention_types, projects
from annotator.services.reading import notes
from annotator.services.review import adjudication, consistency, scores
from annotator.services.schedule import queue
from annotator.services.team import members
from annotator.services.visibility import visibility
from edl_core.errors import EdlError
from edl_core.scoring import NERC
from tests import made_up
from tests.app.steps import (
    add_text,
    edit,
    exported,
    figures,
    finished,
    mark,
    names_in,
    slots,
    upload,
    upload_documents,
    work,
)
from tests.app.suggested import retrain, state, suggested


def next_name(user, project):
    if document := queue.next_document(user, project):
        layers.finish(user.username, document)
    return document and document.name


def add(project, **texts):
    upload(project, "a.jsonl", "\n".join(json.dumps({"id": name, "text": text}) for name, text in texts.items()))


def test_each_document_goes_to_as_many_people_as_the_lead_wants(project, lead, asha, juma):
    add(project, a="Moja", b="Mbili")
    projects.update_project(project, copies=2, order="uploaded")
    work()
    assert [next_name(user, project) for user in (asha, asha, asha, juma, lead, juma)] == [
        "a",
        "b",
        None,
        "a",
        "b",
        None,
    ]


def test_assigning_reopening_and_removing(project, lead, asha, juma):
    add(project, a="Moja", b="Mbili", c="Tatu")
    projects.update_project(project, order="uploaded")
    a, _, c = ([document.pk] for document in project.documents.all())
    document_actions.act(project, c, "assign", "asha")
    document_actions.act(project, a, "aside")
    assert [next_name(asha, project), queue.next_document(juma, project).name, next_name(asha, project)] == [
        "c",
        "b",
        None,
    ]
    assert document_actions.act(project, c, "reopen") == 1
    members.remove(project, "juma")
    assert [next_name(asha, project) for _ in range(3)] == ["c", "b", None]


def test_keywords_rank_documents_through_their_glosses_and_near_duplicates_come_last(project, lead, asha):
    upload(project, "l.tsv", "daktari\tdoctor\nmpira\tfootball", "lexicon")
    sport = " ".join(f"mpira{i} mpira" for i in range(30))
    add(project, sport=sport, copy=f"{sport} tena", rain="Mvua", road="Barabara", health="Daktari amefika")
    projects.update_project(project, keywords="doctors", order="uploaded")
    work()
    assert [document.name for document in document_search.filtered(project, lead, keywords='doctors" OR')] == ["health"]
    assert [next_name(asha, project) for _ in range(5)] == ["health", "sport", "rain", "road", "copy"]


def test_english_health_keywords_find_somali_health_articles(lead, shared_data):
    project, path = projects.create_project(lead, "som", name="Somali"), shared_data / "news/som-topics.tsv"
    projects.update_project(project, copies=0)  # so that no time goes on suggestions
    upload(project, "som.tsv", (shared_data / "lexicons/som.tsv").read_bytes(), "lexicon")
    upload(project, "som.tsv", path.read_bytes())
    topics = [row["category"] for row in csv.DictReader(io.StringIO(path.read_text(encoding="utf-8")), delimiter="\t")]
    topic_of = dict(zip(project.documents.values_list("pk", flat=True), topics, strict=True))
    found = document_search.filtered(project, lead, keywords=project.presets["Medical help"])[:50]
    assert sum(topic_of[document.pk] == "health" for document in found) >= 40
    assert any("disease" in label or "health" in label for label, _ in project.topics), project.topics


def test_a_blind_document_has_no_aid_that_is_made_from_labels(project, asha, juma):
    seen, blind = add_text(project, "Zuberi yuko Dodoma."), add_text(project, "Leo Zuberi yuko Dodoma.")
    mark(asha, seen, ("Zuberi", "PER", "NIL"))
    notes.save_note(project, asha, "name", "Zuberi", "Zubair")
    assert document_actions.act(project, [seen.pk, blind.pk], "blind") == 1
    shown = state(blind)
    assert (shown["suggestions"], "Zubair" in str(shown), "Zubair" in str(state(seen))) == (None, False, True)
    for person, is_offered in ((ADJUDICATED, True), ("juma", False)):
        found = candidates.candidates(visibility.in_document(blind, person), 4, 10, "PER", "")
        assert ("NIL1" in [candidate["id"] for candidate in found]) == is_offered
    for user in (asha, juma):
        assert queue.next_document(user, project) in (seen, blind)
        mark(user, blind, ("Dodoma", "GPE"))
    assert [pair["all"] for name in ("agreement", "blind_agreement") for pair in figures(project)[name]] == [None, 1.0]


def test_one_annotators_names_never_reach_another_on_the_same_document_as_suggestions(project, asha):
    projects.update_project(project, copies=2)
    mark(asha, document := add_text(project, "Zuberi yuko."), ("Zuberi", "PER"))
    assert (suggested(document), suggested(add_text(project, "Leo Zuberi."))[0][0]) == ([], "Zuberi")


@pytest.fixture
def disputed(project, asha, juma):
    document = add_text(project, "Ali yuko.\nJuma yuko.\nSimba yuko.\nAsha yuko.")
    mark(asha, document, ("Ali", "PER"), ("Juma", "PER"), ("Simba", "PER"), ("Asha", "PER"))
    mark(juma, document, ("Ali", "PER"), ("Simba", "ORG"), done=[0, 1, 2])
    edit(juma, document, ("sentence:3", "skipped"))
    return document


def test_the_silver_corpus_is_adjudicated_or_else_voted_or_else_one_persons(project, lead, disputed):
    assert names_in(exported(project)) == [("Ali", "PER"), ("Juma", "PER"), ("Asha", "PER")]
    assert "Sentences waiting for an adjudicator: 1" in project.exports.first().card
    mark(lead, disputed, ("Simba", "LOC"), done=[1, 2], layer="adjudicated")
    assert names_in(exported(project)) == [("Ali", "PER"), ("Simba", "LOC"), ("Asha", "PER")]
    (own,) = exported(project, of="juma")
    assert (names_in([own]), own["annotator"]) == ([("Ali", "PER"), ("Simba", "ORG")], "juma")


def test_a_later_change_to_a_source_layer_is_flagged(project, lead, juma, disputed):
    assert [figures(project)["totals"][name] for name in ("disputed", "waiting", "flagged")] == [2, 1, 0]
    mark(lead, disputed, done=[1, 2], layer="adjudicated")
    mention_types.rename(project, "PER", "PERSON")
    assert [figures(project)["totals"][name] for name in ("disputed", "waiting", "flagged")] == [0, 0, 0]
    mark(juma, disputed, ("Juma", "GPE"), done=[])
    figures(project)
    assert list(adjudication.to_adjudicate(project)) == [disputed]
    assert [own["changed"] for own in adjudication.view(disputed)["sentences"]] == [False, True, False, False]
    edit(lead, disputed, ("sentence:1", "done", "done"), layer="adjudicated")
    assert figures(project)["totals"]["flagged"] == 0


def test_the_dashboard(client, project, lead, disputed):
    layers.finish("asha", disputed)
    (pair,) = figures(project)["agreement"]
    assert (pair["all"], pair["types"], pair["links"]) == (0.4, {"PER": 0.5, "ORG": 0.0}, None)
    client.force_login(lead)
    page = client.get(reverse("dashboard", args=[project.pk])).text
    assert ("asha and juma" in page, page.count("<polyline")) == (True, 2)


def test_two_annotators_with_no_sentence_in_common_have_undefined_agreement(client, project, lead, asha, juma):
    document = add_text(project, "Ali yuko.\nJuma yuko.")
    mark(asha, document, ("Ali", "PER"), done=[0])
    mark(juma, document, ("Juma", "PER"), done=[1])
    assert [pair["all"] for pair in figures(project)["agreement"]] == [None]
    client.force_login(lead)
    assert "undefined" in client.get(reverse("dashboard", args=[project.pk])).text


def test_an_inconsistency_is_fixed_in_place_and_alters_no_annotators_layer(client, project, lead, asha):
    documents = [add_text(project, f"{start} Zuberi yuko Dodoma.") for start in ("Leo", "Jana", "Kesho", "Sasa")]
    for document, names in zip(
        documents, ([("Zuberi", "PER")], [("Zuberi", "PER")], [("Zuberi", "ORG")], []), strict=True
    ):
        mark(asha, document, *names, ("Dodoma", "GPE"))
    before = [slots(asha, document) for document in documents]
    finished(consistency.request_check(project, lead))
    client.force_login(lead)
    url = reverse("consistency", args=[project.pk])
    assert client.get(url).text.count("Make it PER") == 2
    consistency.dismiss(project.findings.get(kind="type"))
    client.post(reverse("fix-finding", args=[project.findings.get(kind="untagged").pk]))
    assert [type for _, type in names_in(exported(project))] == ["PER", "GPE", "PER", "GPE", "ORG", "GPE", "PER", "GPE"]
    assert [slots(asha, document) for document in documents] == before
    assert finished(consistency.request_check(project, lead)).message.startswith("Found 0 places")


def test_gold_is_scored_against_and_never_learned_from(client, project, lead, asha):
    upload_documents(project, silver := made_up.documents(5))
    upload_documents(project, gold := made_up.documents(2, seed=3), use="gold")
    retrain(project, lead)
    gold_lines = {line for document in gold for line in document.text.splitlines()}
    silver_lines = [line for document in silver for line in document.text.splitlines()]
    assert project.live_model.sentences == sum(line not in gold_lines for line in silver_lines)
    assert (len(exported(project)), len(exported(project, of="(gold)"))) == (5, 2)
    gold_names = [gold[0].surface(mention).lower() for mention in gold[0].mentions]
    assert not list(team_labels.team_names(visibility.Visibility(project), gold_names))
    assert queue.next_document(asha, project) is None

    finished(scores.request_score(project, lead))
    assert project.scores.get().results[NERC]["fscore"] > 0.7
    mark(asha, project.documents.last(), done=range(5))
    finished(scores.request_score(project, lead, "asha"))
    score = project.scores.first()
    assert {error["kind"] for error in score.errors} == {"missed"}
    assert len(score.errors) == sum(m.start < gold[1].sentences[5].start for m in gold[1].mentions)
    client.force_login(lead)
    assert f"?of=(adjudicated)#at{score.errors[0]['start']}" in client.get(score.get_absolute_url()).text


def test_a_type_in_use_is_renamed_or_merged_and_late_edits_follow(client, project, lead, asha):
    mark(asha, document := add_text(project, "Ali, Kili na Pemba."), ("Ali", "PER"), ("Kili", "FAC"))
    client.force_login(lead)
    rows = {
        "old": [*project.types, ""],
        "new": ["PERSON", "", "GPE", "LOC", "LOC", "DATE"],
        "key": ["P", "2", "3", "4", "5", ""],
    }
    client.post(reverse("save-types", args=[project.pk]), rows)
    project.refresh_from_db()
    assert project.keys == {"PERSON": "P", "GPE": "3", "LOC": "4", "DATE": "1"}
    mark(asha, document, ("Pemba", "FAC"), done=[])
    assert names_in(exported(project)) == [("Ali", "PERSON"), ("Kili", "LOC"), ("Pemba", "LOC")]
    with pytest.raises(EdlError, match="key of its own"):
        projects.update_project(project, chosen_keys={"GPE": "X"})


def test_deleting_counts_the_work_first(client, project, lead, asha):
    kept, doomed = add_text(project, "Juma yuko."), add_text(project, "Ali yuko.")
    mark(asha, doomed, ("Ali", "PER", "NIL"))
    client.force_login(lead)
    url = reverse("confirm-delete-upload", args=[doomed.upload_id])
    assert client.post(url).context["at_stake"] == {
        "documents": 1,
        "people": 1,
        "sentences": 1,
        "names": 1,
        "glosses": 0,
    }
    client.post(url, {"sentences": 1})
    work()
    assert list(project.documents.all()) == [kept]
    for name in ("Flood", "Floods"):
        assert Project.objects.exists()
        client.post(reverse("confirm-delete-project", args=[project.pk]), {"name": name})
        work()
    assert not Project.objects.exists()
