"""Readings from the files that loggers save."""
