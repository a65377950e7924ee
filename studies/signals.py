from django.dispatch import Signal

participant_ended = Signal()
"""With `participant`, whose status is the new one, and the `previous` status.

It is sent inside the transaction, before anything is deleted. One person can end more than once:
a dropout may come back, and anybody may withdraw afterwards.
"""
