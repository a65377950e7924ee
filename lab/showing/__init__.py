"""From a run's figures to words and charts."""
