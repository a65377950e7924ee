from django.dispatch import Signal

deliberation_finished = Signal()
"""Sent on commit, with `deliberation`, when its last stage has ended."""
