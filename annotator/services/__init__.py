"""Every write goes through one function in here, whichever door it came in by."""
