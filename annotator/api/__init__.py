"""The REST API. The room uses it too, with its session in place of a token."""
