"""`cmas backup`, `cmas restore` and `cmas move-to-postgresql`."""
