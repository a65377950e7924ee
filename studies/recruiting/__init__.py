"""Reading about recruitment: panels, the funnel and what is owed."""
