"""A long read sees the database as it was at one moment."""

import pytest
from django.contrib.auth.models import User

from annotator.services.snapshots import one_moment_on_second_connection


@pytest.mark.django_db(transaction=True)
def test_a_job_can_write_while_it_reads_an_earlier_moment():
    with one_moment_on_second_connection() as using:
        assert User.objects.using(using).count() == 0
        User.objects.create(username="asha")
        assert User.objects.using(using).count() == 0
    with one_moment_on_second_connection() as using:
        assert User.objects.using(using).count() == 1
