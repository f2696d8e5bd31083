from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.base import PlainCommand
from annotator.services.maintenance import backup


class Command(PlainCommand):
    help = "Copy the database and the data folder into a new folder. People can go on working."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path)

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        backup.back_up(folder)
        self.stdout.write(f"Backed up to {folder}")
