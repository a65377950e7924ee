from studies.models.participants import Mode, PageRecord, Participant
from studies.models.study import Study, Version

__all__ = [
    "Mode",
    "PageRecord",
    "Participant",
    "Study",
    "Version",
]
