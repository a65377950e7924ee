"""Reads that the report and other apps use."""

from deliberation.positions.arguments import best_arguments

__all__ = ["best_arguments"]
