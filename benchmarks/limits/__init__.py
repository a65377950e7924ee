"""Each limit of a file reader, tried under a cap on memory and time. See docs/limits.md."""
