"""Addresses that people may have kept."""

import pytest

from annotator.services.review import scores
from annotator.services.team import accounts
from tests.app.steps import add_text, finished, mark

# Every address that answered GET in version 0.1.0. Never take one out.
RELEASED = """
    /  /healthz  /login/  /join/{invitation}/  /reset/{reset}/  /account/  /projects/new/  /admin/
    /documents/{document}/  /uploads/{upload}/  /uploads/{upload}/delete/  /scores/{score}/
    {project}  {project}documents/  {project}entities/  {project}entities/mentions/?link=NIL1  {project}lexicon/
    {project}lexicon/notes.tsv  {project}concordance/  {project}disputes/  {project}consistency/  {project}questions/
    {project}dashboard/  {project}scores/  {project}models/  {project}export/  {project}team/  {project}queue/
    {project}uploads/  {project}kb/  {project}settings/  {project}delete/
"""


@pytest.fixture(autouse=True)
def _signed_in(client, lead):
    client.force_login(lead)


def test_every_released_address_still_opens_its_page(client, project, lead):
    document = add_text(project, "Ali yuko.")
    mark(lead, document, ("Ali", "PER", "NIL"))
    mark(lead, document, ("Ali", "PER"), layer="adjudicated")
    project.documents.update(is_gold=True)
    finished(scores.request_score(project, lead, "lead"))
    addresses = RELEASED.format(
        project=project.get_absolute_url(),
        document=document.pk,
        upload=document.upload_id,
        score=project.scores.get().pk,
        invitation=accounts.invite(project, "annotator").token,
        reset=accounts.new_reset(lead).token,
    ).split()
    statuses = {address: client.get(address).status_code for address in addresses}
    assert statuses.pop(f"{project.get_absolute_url()}disputes/") == 302
    assert statuses == dict.fromkeys(statuses, 200)
    assert client.get("/healthz/all").json()["database"]


def test_the_former_address_of_adjudication_keeps_its_filters(client, project):
    page = client.get(f"{project.get_absolute_url()}disputes/?only_waiting=true", follow=True)
    assert (page.context["current_tab"], page.context["only_waiting"]) == ("adjudication", True)


@pytest.mark.parametrize(
    ("action", "page"), [("lexicon/add/?q=maji", "lexicon/?q=maji"), ("queue/presets/add/", "queue/"), ("next/", "")]
)
def test_opening_the_address_of_an_action_leads_to_its_page(client, project, action, page):
    assert client.get(project.get_absolute_url() + action).url == project.get_absolute_url() + page


def test_a_filter_that_makes_no_sense_is_left_out(client, project):
    add_text(project, "Ali yuko.")
    page = client.get(f"{project.get_absolute_url()}documents/", {"topic": "x", "state": "y", "q": "Ali"})
    assert [page.context[name] for name in ("topic", "state", "q")] == [None, "", "Ali"]
    assert len(page.context["rows"]) == 1
