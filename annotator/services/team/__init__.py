"""Accounts, members and their roles."""
