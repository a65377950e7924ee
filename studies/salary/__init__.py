"""Stated preferences in a study: their issues, their bots and their report."""
