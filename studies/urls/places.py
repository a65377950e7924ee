"""Where pages live."""

STUDIES = "manage/<slug:org>/studies/"
STUDY = STUDIES + "<slug:key>/"
PUBLIC = "studies/<slug:key>/"
