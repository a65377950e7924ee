"""Forms: each parses what one page posts."""
