import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from django.http import QueryDict
from pydantic import Field

from foundation.messages import InputError, _
from studies.definition.variables import Values, Variable
from studies.questions import Question

if TYPE_CHECKING:
    from studies.bots.bot import Bot

# No spreadsheet can hold these, and one of them marks a declined answer.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ufffe\uffff]")


class Text(Question):
    kind_title = _("Text")
    kind_description = _("An answer in the person's own words.")

    kind: Literal["text"] = "text"
    long: bool = Field(False, title=_("Give room for several lines"))
    most_characters: int = Field(5000, ge=1, le=30_000, title=_("Most characters"))

    def variables(self) -> Sequence[Variable]:
        return [Variable(self.name, self.label, "text")]

    def parse(self, data: QueryDict) -> Values:
        text = _CONTROLS.sub("", data.get(self.name, "")).strip()
        if len(text) > self.most_characters:
            raise InputError(
                _("Use at most %(most)s characters. You have %(used)s."),
                most=self.most_characters,
                used=len(text),
            )
        return {self.name: text or None}

    def as_bot(self, bot: "Bot") -> dict[str, Any]:
        return {self.name: f"Made-up answer {bot.random.randrange(1000)}"[: self.most_characters]}
