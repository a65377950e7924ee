from typing import Literal

from pydantic import Field

from foundation.messages import _
from studies.definition.spec import Prose
from studies.steps import Step


class Instructions(Step):
    kind_title = _("Instructions")
    kind_description = _("A page to read, with text, pictures or video.")
    template = "studies/steps/instructions.html"
    may_precede_arm = True
    is_task = False

    kind: Literal["instructions"] = "instructions"
    text: Prose = Field(title=_("Text"))
