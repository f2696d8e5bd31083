import pytest
from django.contrib.auth.models import User

from annotator.models import Membership, Role
from annotator.services import projects


@pytest.fixture(autouse=True)
def _database_and_kb(db, kb):
    pass


@pytest.fixture
def lead():
    return User.objects.create_user("lead", is_staff=True)


@pytest.fixture
def project(lead):
    return projects.create_project(lead, "swa", name="Floods")


@pytest.fixture
def asha(project):
    user = User.objects.create_user("asha")
    Membership.objects.create(project=project, user=user, role=Role.ANNOTATOR)
    return user
