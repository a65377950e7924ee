from elections.models.ballot_box import Ballot, HeadCount
from elections.models.contests import Contest, Option
from elections.models.election import Election
from elections.models.paper import Paper, PaperBatch, PaperReturn
from elections.models.phases import Act, Phase
from elections.models.public_acts import PublicAct
from elections.models.results import Result
from elections.models.uploads import HomeBallots, ImportedBallots, Upload
from elections.models.voters import CodeBatch, Voter

__all__ = [
    "Act",
    "Ballot",
    "CodeBatch",
    "Contest",
    "Election",
    "HeadCount",
    "HomeBallots",
    "ImportedBallots",
    "Option",
    "Paper",
    "PaperBatch",
    "PaperReturn",
    "Phase",
    "PublicAct",
    "Result",
    "Upload",
    "Voter",
]
