"""What names are linked to: candidates, NIL clusters, and the Entities page."""
