"""The pages on which anybody can question the rescue robots."""
