"""The pages of paper voting. A voter is named in a form, never in a URL, which gets logged."""
