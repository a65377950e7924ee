from deliberation.models.attachments import Attachment
from deliberation.models.complaints import Complaint
from deliberation.models.deliberation import Deliberation, Stage
from deliberation.models.people import Participant, PollAnswer
from deliberation.models.positions import Argument, BallotArgument, Endorsement, Rating
from deliberation.models.recommendations import Amendment, Proposal, Recommendation, Stance
from deliberation.models.report import Report
from deliberation.models.rooms import Room, Seat
from deliberation.models.simulations import Simulation
from deliberation.models.table_plans import TablePlan
from deliberation.models.talk import Message, Turn

__all__ = [
    "Amendment",
    "Argument",
    "Attachment",
    "BallotArgument",
    "Complaint",
    "Deliberation",
    "Endorsement",
    "Message",
    "Participant",
    "PollAnswer",
    "Proposal",
    "Rating",
    "Recommendation",
    "Report",
    "Room",
    "Seat",
    "Simulation",
    "Stage",
    "Stance",
    "TablePlan",
    "Turn",
]
