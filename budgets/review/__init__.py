"""What review reads: the queue, the ballot as it should be, and parts of other pages."""
