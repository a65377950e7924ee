"""Scenarios in the XML of GENIUS: one file for the domain, and one for each party's profile."""

from negotiation.engine.genius.elements import MAX_BYTES
from negotiation.engine.genius.reading import read_domain, read_profile
from negotiation.engine.genius.writing import write_domain, write_profile

__all__ = ["MAX_BYTES", "read_domain", "read_profile", "write_domain", "write_profile"]
