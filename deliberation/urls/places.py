"""Where pages live."""

from elections.urls.places import VOTE

STAFF = VOTE + "discussion/"
PUBLIC = "discussions/<slug:key>/"
ROOM = PUBLIC + "rooms/<int:room>/"
