"""Model versions: what they learn from, training them, and the suggestions that they make."""
