"""Searches that suit one kind of problem better than HiGHS does."""
