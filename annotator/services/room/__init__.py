"""What the annotation room shows and searches."""
