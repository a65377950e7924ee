"""Explaining a team: who does what in what order, and why not another way."""
