import shutil

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from rest_framework.test import APIClient

from annotator.services.projects import projects
from annotator.services.team import accounts
from tests.app.steps import join


@pytest.fixture(autouse=True)
def _database_and_kb(db, kb):
    """Ids start again with each test, so no project may find an earlier one's files."""
    shutil.rmtree(settings.DATA_FOLDER / "projects", ignore_errors=True)


@pytest.fixture
def lead():
    return User.objects.create_user("lead", is_staff=True)


@pytest.fixture
def project(lead):
    return projects.create_project(lead, "swa", name="Floods")


@pytest.fixture
def asha(project):
    return join(project, "asha")


@pytest.fixture
def juma(project):
    return join(project, "juma")


@pytest.fixture
def api(lead):
    return APIClient(enforce_csrf_checks=True, HTTP_AUTHORIZATION=f"Token {accounts.new_api_token(lead)}")
