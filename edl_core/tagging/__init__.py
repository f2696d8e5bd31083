"""Finds and types names: by rules (`rules`) and by a network (`tagger`, `train`), which alone needs torch."""
