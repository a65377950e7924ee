from django.dispatch import Signal

contest_counted = Signal()
"""Sent on commit, with `contest` and `result`, when a contest's official result is stored."""
