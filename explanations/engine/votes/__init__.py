"""Why each option of a vote won or lost, and what it would have taken."""
