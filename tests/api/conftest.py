import pytest
from rest_framework.test import APIClient

from annotator.services.team import accounts
from tests.app.conftest import _database_and_kb, api, asha, juma, lead, project  # noqa: F401


@pytest.fixture
def api_as():
    """Makes a client that has a person's token."""

    def client_of(user):
        return APIClient(enforce_csrf_checks=True, HTTP_AUTHORIZATION=f"Token {accounts.new_api_token(user)}")

    return client_of
