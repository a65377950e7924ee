from typing import Literal

from pydantic import Field

from foundation.messages import _
from studies.questions.quiz import Check


class Comprehension(Check):
    kind_title = _("Comprehension check")
    kind_description = _("Questions about the instructions, with help and more tries.")
    is_task = False

    kind: Literal["comprehension"] = "comprehension"
    tries: int = Field(2, ge=1, le=10, title=_("Tries allowed"))

    @property
    def tries_allowed(self) -> int:
        return self.tries
