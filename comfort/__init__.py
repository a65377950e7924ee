"""Comfort surveys, and fair set-points for a building."""
