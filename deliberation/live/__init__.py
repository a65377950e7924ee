"""A room as it is now: read once, drawn once, and sent to everybody who sits in it."""
