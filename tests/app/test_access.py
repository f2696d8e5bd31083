import re

import pytest
from django.contrib.auth.models import User
from django.urls import get_resolver, reverse

from annotator.models import Job, ModelVersion
from annotator.services import accounts, projects
from tests.app.steps import add_text, edit, exported

OPEN = {"healthz", "login/", "join/<slug:token>/"}
FOR_ANYONE_SIGNED_IN = {"", "logout/", "account/", "projects/new/", "projects/sample/", "api/projects/", "api/edits/"}
FOR_ANNOTATORS = re.compile(
    r"(api/)?(documents/.*|projects/<int:pk>/(|next/|documents/|lexicon/.*|concordance/|entities/|notes/))"
)


def routes(patterns=None, prefix=""):
    for entry in patterns or get_resolver().url_patterns:
        route = prefix + str(entry.pattern)
        if not route.startswith("admin/"):
            yield from routes(entry.url_patterns, route) if hasattr(entry, "url_patterns") else [route]


@pytest.fixture
def urls(project, lead):
    """Every route, with the id of a real row of the project."""
    document = add_text(project, "Ali yuko.")
    edit(lead, document, ("sentence:0", "done"))
    exported(project)
    counts = {"number": 1, "sentences": 1, "names": 1, "held_out_names": 0}
    model = ModelVersion.objects.create(project=project, settings={}, revisions={}, **counts)
    rows = {
        "projects": project,
        "documents": document,
        "jobs": project.jobs.first(),
        "exports": project.exports.get(),
        "models": model,
    }
    return {
        route: "/" + re.sub(r"(\w+)/<int:pk>", lambda found: f"{found[1]}/{rows[found[1]].pk}", route)
        for route in routes()
        if route not in OPEN
    }


def statuses(client, url):
    return {getattr(client, method)(url).status_code for method in ("get", "post", "patch", "delete")} - {405}


def test_every_url_needs_a_login(client, urls):
    for url in urls.values():
        response = client.get(url)
        assert response.status_code == 401 or response.url.startswith("/login/"), url


def test_an_outsider_cannot_tell_a_project_from_none_even_as_a_superuser(client, urls, project):
    outsider = User.objects.create_superuser("other")
    client.force_login(outsider)
    for route in urls.keys() - FOR_ANYONE_SIGNED_IN:
        assert statuses(client, urls[route]) == {404}, route
    for url in (
        "/",
        "/api/projects/",
        "/admin/annotator/project/",
        "/admin/annotator/job/",
        "/admin/annotator/modelversion/",
    ):
        assert project.name not in client.get(url).text
    assert edit(outsider, project.documents.get(), ("sentence:0", "done")).status == "refused"


def test_an_annotator_cannot_do_a_leads_work_or_see_anothers_layer(client, urls, asha, project):
    client.force_login(asha)
    for route in urls.keys() - FOR_ANYONE_SIGNED_IN:
        if not FOR_ANNOTATORS.fullmatch(route):
            assert statuses(client, urls[route]) == {403}, route
    room = project.documents.get().get_absolute_url()
    refused = [
        client.get(f"{room}?of=lead"),
        client.get(f"/api{room}?of=lead"),
        client.patch(f"/api/projects/{project.pk}/"),
    ]
    refused += [client.get("/projects/new/"), client.post("/projects/sample/")]
    assert {response.status_code for response in refused} == {403}
    assert client.get("/admin/").status_code == 302


def test_a_lead_retrains_from_the_admin_but_only_their_own_projects(client, lead, project):
    foreign = projects.create_project(User.objects.create_user("other", is_staff=True), "yor", name="Foreign")
    client.force_login(lead)
    chosen = {"action": "retrain_light", "_selected_action": [project.pk, foreign.pk]}
    assert "Retraining Floods" in client.post("/admin/annotator/project/", chosen, follow=True).text
    assert [(job.project, job.subject) for job in Job.objects.filter(kind=Job.Kind.TRAIN)] == [(project, "light")]
    assert client.get(f"/admin/annotator/project/{project.pk}/change/").status_code == 200
    assert client.post(f"/admin/annotator/project/{project.pk}/change/", {"name": "x"}).status_code == 403


def test_an_invitation_works_once(client):
    link = accounts.first_lead_invitation().get_absolute_url()
    client.post(link, {"username": "first", "password1": "correct-horse", "password2": "correct-horse"})
    first = User.objects.get()
    assert (first.is_staff, first.is_superuser, accounts.first_lead_invitation()) == (True, False, None)
    assert client.get(link).status_code == 404


def test_a_removed_member_loses_access_but_the_work_and_the_last_lead_stay(client, lead, asha, project):
    edit(asha, add_text(project, "Ali."), ("sentence:0", "done"))
    client.force_login(lead)
    for user in (asha, lead):
        client.post(reverse("team", args=[project.pk]), {"remove": user.pk})
    assert [member.user for member in project.memberships.all()] == [lead]
    assert len(exported(project)) == 1
