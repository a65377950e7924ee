from studies.models.groups import Group
from studies.models.participants import Mode, PageRecord, Participant
from studies.models.study import Study, Version
from studies.models.tasks import Speaker

__all__ = [
    "Group",
    "Mode",
    "PageRecord",
    "Participant",
    "Speaker",
    "Study",
    "Version",
]
