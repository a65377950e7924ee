from typing import Literal

from pydantic import Field

from foundation.messages import _
from studies.definition.spec import Prose
from studies.steps import Step


class Debrief(Step):
    kind_title = _("Debrief")
    kind_description = _("Says what the study was really about, and offers to withdraw.")
    template = "studies/steps/debrief.html"
    is_task = False

    kind: Literal["debrief"] = "debrief"
    text: Prose = Field(
        title=_("Text"),
        description=_("Say what you were testing, and anything that you kept back until now."),
    )
