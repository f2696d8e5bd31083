"""Corpora, data cards and project archives going out."""
