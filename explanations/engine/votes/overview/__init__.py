"""The count as a whole. Each module works out plain values, ready to store as JSON."""
