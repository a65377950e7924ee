from typing import Literal

from pydantic import Field

from foundation.messages import _
from studies.questions.likert import Rating


class Ladder(Rating):
    kind_title = _("Ladder")
    kind_description = _("A rung on a ladder, such as for standing in society. The top is highest.")

    kind: Literal["ladder"] = "ladder"
    points: int = Field(10, ge=2, le=11, title=_("Number of rungs"))
