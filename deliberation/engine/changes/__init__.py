"""What a deliberation changed. Results are plain values, ready to be stored as JSON."""
