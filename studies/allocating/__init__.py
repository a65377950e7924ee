"""The made-up problems that a study can show."""
