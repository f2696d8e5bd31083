"""A project's knowledge base, and what its ids mean."""
