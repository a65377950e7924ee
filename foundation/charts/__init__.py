"""Charts drawn on the server: no script, no inline style, and each with its table."""
