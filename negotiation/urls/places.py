"""Where pages live."""

CASES = "manage/<slug:org>/mediations/"
CASE = CASES + "<slug:key>/"
PUBLIC = "mediations/<slug:key>/"
