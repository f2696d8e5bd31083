"""The `chinese-room` command, which is also manage.py."""

import os
import sys

import django


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotator.settings")
    django.setup()
    from annotator.management import gate  # it imports models, which need Django to be set up

    gate.run_command(sys.argv)
