"""Made-up participants, who go through a study's real pages so that it can be piloted."""
