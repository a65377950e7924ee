"""What commands that solve allocations share."""
