"""A made-up search and rescue, with three robots that learned it."""
