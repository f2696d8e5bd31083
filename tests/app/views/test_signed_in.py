"""Whatever ends a person's sign-in does so at their very next request."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone

ENDINGS = {
    "expired": lambda: Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1)),
    "signed out elsewhere": lambda: Session.objects.all().delete(),
    "deactivated": lambda: User.objects.update(is_active=False),
    "new password": lambda: User.objects.update(password="another"),
    "deleted": lambda: User.objects.all().delete(),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_sign_in_that_has_ended_opens_nothing(client, lead, ending):
    client.force_login(lead)
    assert client.get(reverse("home")).status_code == 200
    ENDINGS[ending]()
    assert client.get(reverse("home")).url.startswith(reverse("login"))
