"""The public record of one contest. docs/verification.md describes its format."""
