"""Who may vote: the rules of the ways in, and the work behind each."""
