"""Entity discovery and linking for any language. Knows nothing of Django."""
