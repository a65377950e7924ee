"""Asking a person what they want of a deal. It needs no model, so a study can use it too."""

from negotiation.instrument.bots import posts_for
from negotiation.instrument.wizard import Instrument

__all__ = ["Instrument", "posts_for"]
