"""Where pages live."""

ALLOCATIONS = "manage/<slug:org>/plans/"
ALLOCATION = ALLOCATIONS + "<slug:key>/"
PUBLIC = "plans/<slug:key>/"
