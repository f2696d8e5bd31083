"""A query whose SQL is kept gives what the ORM would, every time."""

import pytest
from django.http import Http404

from annotator.models import Document, Project
from annotator.services import access, repeated
from tests.app.steps import add_text


@repeated.rows
def projects_called(name):
    return Project.objects.filter(name=name)


@repeated.values
def blindness_of(document_id):
    return Document.objects.filter(pk=document_id).values_list("pk", "is_blind")


def test_rows_have_the_values_that_the_orm_gives(project):
    awkward_name = "100% 'news' %s"
    Project.objects.filter(pk=project.pk).update(name=awkward_name)
    project.refresh_from_db()
    (row,) = projects_called(awkward_name)
    for field in Project._meta.concrete_fields:
        assert getattr(row, field.attname) == getattr(project, field.attname), field.name


def test_results_are_never_out_of_date(project):
    document = add_text(project, "Amina alifika.")
    assert blindness_of(document.pk) == [(document.pk, False)]
    Document.objects.filter(pk=document.pk).update(is_blind=True)
    ((_, is_blind),) = blindness_of(document.pk)
    assert is_blind is True


def test_an_id_that_is_too_large_for_its_column_is_not_found(lead):
    assert blindness_of(10**30) == []
    with pytest.raises(Http404):
        access.get_row(Document, lead, 10**30)
