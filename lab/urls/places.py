"""Where the lab's pages live."""

from elections.urls.places import ORGANISATION

LAB = ORGANISATION + "lab/"
RUN = LAB + "runs/<slug:key>/"
CASE = RUN + "cases/<int:number>/"
