"""Forms for any part of a design, made from its fields, so a new kind needs none of its own."""
