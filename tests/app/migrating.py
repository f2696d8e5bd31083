"""Runs a data migration on the rows that a test has stored."""

from django.db import connection
from django.db.migrations.loader import MigrationLoader


def repair_with(name):
    """`name` is the migration's, without its number."""
    loader = MigrationLoader(connection)
    (key,) = (key for key in loader.graph.nodes if key[0] == "annotator" and key[1].partition("_")[2] == name)
    for operation in loader.graph.nodes[key].operations:
        operation.code(loader.project_state(key).apps, None)
