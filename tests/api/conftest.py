import json

import pytest
from django.core.management import call_command
from rest_framework.test import APIClient

from annotator.services.team import accounts
from tests.app.conftest import _database_and_kb, api, asha, juma, lead, project  # noqa: F401


@pytest.fixture
def api_as():
    """Makes a client that has a person's token."""

    def client_of(user):
        return APIClient(enforce_csrf_checks=True, HTTP_AUTHORIZATION=f"Token {accounts.new_api_token(user)}")

    return client_of


@pytest.fixture(scope="session")
def schema(tmp_path_factory):
    """The OpenAPI schema. Making it fails if it is not valid, or gives any warning."""
    path = tmp_path_factory.mktemp("schema") / "openapi.json"
    call_command("spectacular", "--validate", "--fail-on-warn", format="openapi-json", file=path)
    return json.loads(path.read_text(encoding="utf-8"))
