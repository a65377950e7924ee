"""Where pages live."""

BUILDINGS = "manage/<slug:org>/buildings/"
BUILDING = BUILDINGS + "<slug:key>/"
PUBLIC = "comfort/<slug:key>/"
ZONE = PUBLIC + "zones/<slug:zone>/"
