"""How good the work is: adjudication, consistency, scores and the dashboard."""
