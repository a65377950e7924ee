"""Simulations on the site: the polls that they can start from, and how they are shown."""
