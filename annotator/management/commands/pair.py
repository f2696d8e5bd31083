from typing import Any

from django.conf import settings
from django.core.management import call_command

from annotator.management.base import PlainCommand
from annotator.services.maintenance import installation


class Command(PlainCommand):
    help = "Make this data folder and this database belong together, when the partner of one is lost. Deletes nothing."

    def handle(self, *args: Any, **options: Any) -> None:
        with installation.lock():
            call_command("migrate", verbosity=0)
            installation.pair_anew()
        self.stdout.write(f"{settings.DATA_FOLDER} now goes with {installation.describe_database()}.")
