from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from annotator.management.base import PlainCommand, account
from annotator.services.team import accounts


class Command(PlainCommand):
    help = "Print a link with which somebody chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        reset = accounts.new_reset(account(username))
        self.stdout.write(f"{settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{reset.get_absolute_url()}")
