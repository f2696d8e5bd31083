"""What the pages' forms accept, one file a noun. Limits and choices come from the models and the services."""
