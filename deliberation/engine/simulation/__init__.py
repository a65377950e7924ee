"""A model of people who talk in groups and then vote, after Mehra, Sreenivas and Larson."""
