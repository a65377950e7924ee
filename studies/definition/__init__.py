"""A study as a value: what its file holds, and what follows from that."""
