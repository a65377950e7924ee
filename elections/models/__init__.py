from elections.models.ballot_box import Ballot, HeadCount
from elections.models.contests import Contest, Kind, Option
from elections.models.election import Election
from elections.models.paper import Paper, PaperBatch, PaperReturn
from elections.models.phases import Act, Phase
from elections.models.public_acts import PublicAct
from elections.models.results import Result
from elections.models.rolls import Mailing, RollUpload
from elections.models.series import Approval, Series, SeriesMember, SeriesOption, SeriesRound
from elections.models.tastes import Taste
from elections.models.uploads import HomeBallots, ImportedBallots, Upload
from elections.models.verification import Commitment, Publication, Verification
from elections.models.voters import CodeBatch, Voter
from elections.models.ways_in import WaysIn

__all__ = [
    "Act",
    "Approval",
    "Ballot",
    "CodeBatch",
    "Commitment",
    "Contest",
    "Election",
    "HeadCount",
    "HomeBallots",
    "ImportedBallots",
    "Kind",
    "Mailing",
    "Option",
    "Paper",
    "PaperBatch",
    "PaperReturn",
    "Phase",
    "PublicAct",
    "Publication",
    "Result",
    "RollUpload",
    "Series",
    "SeriesMember",
    "SeriesOption",
    "SeriesRound",
    "Taste",
    "Upload",
    "Verification",
    "Voter",
    "WaysIn",
]
