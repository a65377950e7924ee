"""Explaining any learned policy from what it was seen to do."""
