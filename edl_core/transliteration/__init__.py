"""How a name sounds, and how its letters correspond to those of its English spelling."""
