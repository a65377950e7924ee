from deliberation.models.deliberation import Deliberation, Stage
from deliberation.models.people import Participant, PollAnswer
from deliberation.models.rooms import Room, Seat

__all__ = [
    "Deliberation",
    "Participant",
    "PollAnswer",
    "Room",
    "Seat",
    "Stage",
]
