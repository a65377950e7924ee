"""What a finished deliberation changed: its page and its files."""
