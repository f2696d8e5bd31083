"""The share of a project's documents that are annotated with no suggestions. The texts are model-written."""

import pytest

from annotator.services.projects import projects
from tests.app.steps import add_named, add_text, mark

DOCUMENT_COUNT = 200


def add_documents(project):
    projects.update_project(project, copies=0)  # so that no time goes on suggestions
    add_named(project, **{f"news{number}": f"Habari {number}" for number in range(DOCUMENT_COUNT)})


def blind_names(project):
    return set(project.documents.filter(is_blind=True).values_list("name", flat=True))


def test_about_that_share_is_blind_and_a_larger_share_keeps_the_same_documents(project):
    add_documents(project)
    assert blind_names(project) == set()
    blind_at = {}
    for percent in (25, 50, 100, 0):
        projects.update_project(project, blind_percent=percent)
        blind_at[percent] = blind_names(project)
        assert 100 * len(blind_at[percent]) / DOCUMENT_COUNT == pytest.approx(percent, abs=10)
    assert blind_at[25] < blind_at[50]
    assert len(blind_at[100]) == DOCUMENT_COUNT
    assert blind_at[0] == set()


def test_the_percentage_applies_to_documents_that_arrive_later(project):
    projects.update_project(project, blind_percent=100)
    assert add_text(project, "Moja.").is_blind


def test_a_document_that_somebody_has_begun_does_not_become_blind(project, asha):
    begun = add_text(project, "Moja.")
    untouched = add_text(project, "Mbili.")
    mark(asha, begun)
    projects.update_project(project, blind_percent=100)
    assert blind_names(project) == {untouched.name}
