"""One function for each change of state, grouped by job."""
