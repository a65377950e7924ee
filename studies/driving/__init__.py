"""Crossings in a study: what is recorded of them, and what the team sees."""
