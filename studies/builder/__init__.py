"""Forms for any part of a design, made from its fields, so that a new kind needs none of its own."""
