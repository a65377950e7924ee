"""Reading arguments, ratings and recommendations."""
