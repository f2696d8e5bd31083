"""Backups, cleaning up, deleting, and the pairing of a data folder with its database."""
