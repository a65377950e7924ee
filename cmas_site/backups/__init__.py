"""`cmas backup` and `cmas restore`."""
