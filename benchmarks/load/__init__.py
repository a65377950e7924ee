"""A rush of voters on a real server. docs/load.md has the figures."""
