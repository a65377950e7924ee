"""Vote, talk in small groups, vote again."""
