from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.base import PlainCommand, account
from annotator.services.imports import kb_job


class Command(PlainCommand):
    help = "Give a lead a knowledge base that `edl kb build` made, from dumps too large to upload."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path)
        parser.add_argument("--lead", required=True, help="Their username.")

    def handle(self, *args: Any, folder: Path, lead: str, **options: Any) -> None:
        kb = kb_job.register(folder, name=folder.resolve().name, owner=account(lead))
        self.stdout.write(f"{lead} can now choose “{kb}” on a project's Knowledge base page.")
