"""People's work on documents, and the edits that change it."""
