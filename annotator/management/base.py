from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError

from edl_core.errors import EdlError


class PlainCommand(BaseCommand):
    """A fault that the user can put right is a message, not a traceback."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (EdlError, OSError) as error:
            raise CommandError(str(error)) from error


def account(username: str) -> User:
    if user := User.objects.filter(username=username).first():
        return user
    raise EdlError(f"There is no account called {username}.")
