"""Passwords, tokens, the login lock, and what a role lets a person do."""

import re
from ipaddress import ip_network

import pytest
from django.contrib.auth.management.commands import changepassword
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client

from annotator.models import Role
from annotator.services.maintenance import deletion
from annotator.services.projects import projects
from annotator.services.team import accounts, members
from tests.app.migrating import repair_with
from tests.app.steps import join

OLD, NEW = "correct-horse", "battery-staple"


@pytest.fixture
def lead():
    return User.objects.create_user("lead", password=OLD, is_staff=True)


def is_staff(user):
    user.refresh_from_db()
    return user.is_staff


@pytest.mark.parametrize("route", ["/account/password/", "/admin/password_change/", "link", "command"])
def test_a_new_password_ends_the_api_token_and_any_password_link(client, api, lead, route, monkeypatch):
    client.force_login(lead)
    link = accounts.new_reset(lead).get_absolute_url()
    assert api.get("/api/projects/").status_code == 200
    if route == "command":
        monkeypatch.setattr(changepassword.getpass, "getpass", lambda prompt: NEW)
        call_command("changepassword", "lead")
    else:
        form = {"old_password": OLD, "new_password1": NEW, "new_password2": NEW}
        client.post(link if route == "link" else route, form)
    assert User.objects.get().check_password(NEW)
    assert (api.get("/api/projects/").status_code, client.get(link).status_code) == (401, 404)


def test_signing_in_keeps_the_api_token(client, api):
    assert client.post("/login/", {"username": "lead", "password": OLD}).status_code == 302
    assert api.get("/api/projects/").status_code == 200


def test_reloading_does_not_end_the_token_that_was_just_shown(client, lead):
    client.force_login(lead)
    page = client.post("/account/make-token/", follow=True)
    token = re.search(r'value="(\w+)" aria-label="API token"', page.text)[1]
    assert page.request["REQUEST_METHOD"] == "GET"
    assert token not in client.get("/account/").text
    assert Client().get("/api/projects/", headers={"Authorization": f"Token {token}"}).status_code == 200


def test_reloading_does_not_end_the_password_link_that_was_just_shown(client, lead, asha, project):
    client.force_login(lead)
    url = f"/projects/{project.pk}/team/"
    page = client.post(f"{url}password-link/", {"username": "asha"}, follow=True)
    link = re.search(r"/reset/[\w-]+/", page.text)[0]
    assert page.request["REQUEST_METHOD"] == "GET"
    assert link not in client.get(url).text
    assert Client().get(link).status_code == 200


@pytest.mark.parametrize("is_invited", [False, True], ids=["promoted", "invited"])
def test_a_lead_who_is_demoted_is_an_annotator_as_before(client, lead, asha, project, is_invited):
    if is_invited:
        accounts.accept(accounts.invite(project, Role.LEAD), asha)
    else:
        members.set_role(project, "asha", Role.LEAD)
    client.force_login(asha)
    assert client.get("/projects/new/").status_code == 200
    members.set_role(project, "asha", Role.ANNOTATOR)
    assert client.get("/projects/new/").status_code == 403
    assert accounts.offer_reset(lead, User.objects.get(username="asha"))


def test_staff_status_lasts_until_the_last_project_that_they_lead(lead, asha, project):
    second = projects.create_project(lead, "yor", name="Second")
    for each in (project, second):
        accounts.accept(accounts.invite(each, Role.LEAD), asha)
    members.remove(project, "asha")
    assert is_staff(asha)
    members.remove(second, "asha")
    assert not is_staff(asha)


def test_staff_status_still_follows_leading_when_the_first_project_is_deleted(lead, asha, project):
    second = projects.create_project(lead, "yor", name="Second")
    for each in (project, second):
        accounts.accept(accounts.invite(each, Role.LEAD), asha)
    deletion.delete_project(project)
    members.set_role(second, "asha", Role.ANNOTATOR)
    assert not is_staff(asha)


def test_the_first_account_can_start_projects_whatever_its_roles(lead, asha, project):
    members.set_role(project, "asha", Role.LEAD)
    for role in (Role.ANNOTATOR, Role.LEAD, Role.ANNOTATOR):
        members.set_role(project, "lead", role)
    assert is_staff(lead)


def test_stored_accounts_of_former_leads_are_repaired(lead, asha, juma, project):
    second_lead = join(project, "zawadi", Role.LEAD)
    in_no_project = User.objects.create_user("baraka")
    User.objects.update(is_staff=True)
    User.objects.filter(pk=juma.pk).update(is_superuser=True)
    repair_with("staff_from_leading")
    assert set(User.objects.filter(is_staff=True)) == {lead, juma, second_lead, in_no_project}
    members.set_role(project, "zawadi", Role.ANNOTATOR)
    assert (is_staff(asha), is_staff(second_lead)) == (False, False)


def sign_in(password, peer, forwarded):
    form = {"username": "lead", "password": password}
    return Client().post("/login/", form, REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded).status_code


def test_behind_a_proxy_wrong_passwords_lock_out_only_the_client_that_gave_them(settings, lead):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    for attempt in range(10):
        sign_in("wrong", peer="10.0.0.2", forwarded=f"198.51.100.{attempt}, 192.0.2.1")
    assert sign_in(OLD, peer="10.0.0.2", forwarded="192.0.2.1") == 429
    assert sign_in(OLD, peer="10.0.0.2", forwarded="192.0.2.2") == 302
    assert sign_in(OLD, peer="10.0.0.2", forwarded="unknown") == 302


def test_only_a_trusted_proxy_can_say_who_the_client_is(settings, lead):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    for attempt in range(10):
        sign_in("wrong", peer="192.0.2.1", forwarded=f"198.51.100.{attempt}")
    assert sign_in(OLD, peer="192.0.2.1", forwarded="198.51.100.99") == 429
