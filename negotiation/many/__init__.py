"""What a choice for many and a division of goods read and say. Both are about one list."""
