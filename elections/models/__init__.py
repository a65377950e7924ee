from elections.models.ballot_box import Ballot, CodeBatch, Voter
from elections.models.election import Contest, Election, Option
from elections.models.phases import Act, Phase
from elections.models.results import Result
from elections.models.uploads import HomeBallots, ImportedBallots, Upload

__all__ = [
    "Act",
    "Ballot",
    "CodeBatch",
    "Contest",
    "Election",
    "HomeBallots",
    "ImportedBallots",
    "Option",
    "Phase",
    "Result",
    "Upload",
    "Voter",
]
