from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from annotator.management.base import PlainCommand, account
from annotator.services.team import accounts

DEFAULT_ADDRESS = "http://127.0.0.1:8000"
"""Where `serve` listens if it is given no host or port."""


class Command(PlainCommand):
    help = "Print a link with which somebody chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        reset = accounts.new_reset(account(username))
        address = settings.PUBLIC_URL or DEFAULT_ADDRESS
        self.stdout.write(f"{address}{reset.get_absolute_url()}")
