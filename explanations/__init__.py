"""Why an option won or lost."""
