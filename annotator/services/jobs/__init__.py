"""The Job protocol, and the workers that follow it."""
