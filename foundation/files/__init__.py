"""Private files that jobs make. `foundation.files.actions` stores, finds and sends them."""
