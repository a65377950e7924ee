from typing import Literal

from foundation.messages import _
from studies.questions.quiz import Check


class Attention(Check):
    kind_title = _("Attention check")
    kind_description = _("Anyone who reads it gets it right. One try, and no feedback.")
    is_task = False

    kind: Literal["attention"] = "attention"
