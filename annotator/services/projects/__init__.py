"""A project's settings and types, and what a lead does to its documents."""
