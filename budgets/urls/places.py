"""Where pages live."""

from elections.urls.places import ORGANISATION

PROCESSES = ORGANISATION + "budgets/"
STAFF = PROCESSES + "<slug:process>/"
CITY = "budgets/<slug:org>/"
PUBLIC = CITY + "<slug:process>/"
PROPOSAL = PUBLIC + "proposals/<int:number>/"
