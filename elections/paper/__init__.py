"""Voting on paper."""

from elections.paper.numbers import Summary, awaits_paper, summary

__all__ = ["Summary", "awaits_paper", "summary"]
