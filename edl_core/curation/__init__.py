"""Choosing documents, comparing annotators, and merging their work."""
