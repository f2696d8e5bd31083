"""Several people's layers become one corpus, and the dashboard says how far they agree."""

import pytest
from django.urls import reverse

from annotator.services.layers import layers
from annotator.services.projects import mention_types
from annotator.services.review import adjudication
from tests.app.steps import (
    add_text,
    edit,
    exported,
    figures,
    mark,
    names_in,
)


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
    (record,) = exported(project, of="juma")
    assert (names_in([record]), record["annotator"]) == ([("Ali", "PER"), ("Simba", "ORG")], "juma")


def test_a_later_change_to_a_source_layer_is_flagged(project, lead, juma, disputed):
    assert [figures(project)["totals"][name] for name in ("disputed", "waiting", "flagged")] == [2, 1, 0]
    mark(lead, disputed, done=[1, 2], layer="adjudicated")
    mention_types.rename(project, "PER", "PERSON")
    assert [figures(project)["totals"][name] for name in ("disputed", "waiting", "flagged")] == [0, 0, 0]
    mark(juma, disputed, ("Juma", "GPE"), done=[])
    figures(project)
    assert list(adjudication.to_adjudicate(project)) == [disputed]
    assert [sentence["changed"] for sentence in adjudication.view(disputed)["sentences"]] == [False, True, False, False]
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
