from studies.models.drives import Rater
from studies.models.groups import Group
from studies.models.participants import Mode, PageRecord, Participant
from studies.models.pilots import Pilot
from studies.models.recruiting import Entry, Recruitment
from studies.models.study import Study, Version
from studies.models.tasks import Speaker

__all__ = [
    "Entry",
    "Group",
    "Mode",
    "PageRecord",
    "Participant",
    "Pilot",
    "Rater",
    "Recruitment",
    "Speaker",
    "Study",
    "Version",
]
