from typing import Any

from deliberation.models import Seat


def seat_context(seat: Seat) -> dict[str, Any]:
    """What a page that belongs to a room needs."""
    deliberation = seat.stage.deliberation
    return {
        "deliberation": deliberation,
        "organisation": deliberation.election.organisation,
        "participant": seat.participant,
        "room": seat.room,
    }
