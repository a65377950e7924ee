from django.utils.translation import gettext_lazy as _

from deliberation.panels import PANELS, Panel
from deliberation.positions import ballot
from elections import slots
from elections.signals import vote_opening


def connect() -> None:
    PANELS[:] = [
        Panel("arguments", _("Points for and against"), "deliberation:room_arguments"),
        Panel("ratings", _("Rate the options"), "deliberation:room_ratings"),
        Panel("recommendations", _("Recommendations"), "deliberation:room_recommendations"),
    ]
    vote_opening.connect(ballot.freeze)
    if ballot.notes not in slots.ballot_notes:
        slots.ballot_notes.append(ballot.notes)
