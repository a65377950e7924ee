"""Votes: ballots, file formats and the rule engine."""
