"""Recurring decisions in the browser. The rules are in `elections.engine.sequential`."""
