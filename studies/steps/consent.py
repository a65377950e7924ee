"""Agreeing to take part, or not."""

import json
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Literal

from django.http import QueryDict
from pydantic import Field

from foundation.messages import Message, _
from studies.definition.spec import Line, Prose
from studies.definition.variables import Variable
from studies.models import Participant
from studies.steps import Again, Done, Step

if TYPE_CHECKING:
    from studies.bots.bot import Bot
    from studies.definition.design import Design
    from studies.visits import Visit


class Consent(Step):
    kind_title = _("Consent")
    kind_description = _("Says what the study involves, and asks whether to go on.")
    template = "studies/steps/consent.html"
    may_precede_arm = True
    is_task = False

    kind: Literal["consent"] = "consent"
    text: Prose = Field(
        title=_("Text"),
        description=_(
            "Say who runs the study, why, and what people will do. The page adds how long it "
            "takes, how long answers are kept, and how to withdraw."
        ),
    )
    statements: tuple[Line, ...] = Field(
        (),
        max_length=30,
        title=_("Statements to tick"),
        description=_("Such as “I am 18 or older”. People must tick them all to take part."),
    )

    def digest(self, design: "Design") -> str:
        """Changes with any of the study's own words or figures on this page."""
        facts = [design.minutes, design.keep_days, design.contact]
        own = (self.title, self.text, *self.statements, design.contact)
        translated = [each for text in own for each in design.words.every_version(text)[1:]]
        wording = json.dumps([self.title, self.text, self.statements, facts, *translated])
        return sha256(wording.encode()).hexdigest()[:12]

    def variables(self) -> Sequence[Variable]:
        note = "The start of the SHA-256 digest of the wording, which the protocol shows too."
        return (Variable(f"{self.name}_version", "Consent text agreed to", "text", note=note),)

    def problems(self, design: "Design") -> Iterator[Message]:
        yield from super().problems(design)
        if self.max_seconds:
            yield Message(_("Consent cannot have a time limit."))

    def context(self, visit: "Visit") -> dict[str, Any]:
        years, days = divmod(visit.design.keep_days, 365)
        return {"digest": self.digest(visit.design), "years": 0 if days else years}

    def is_refusal(self, data: QueryDict) -> bool:
        return data.get("consent") == "no"

    def submit(self, visit: "Visit", data: QueryDict) -> Done | Again:
        if self.is_refusal(data):
            return Done(ends_as=Participant.Status.DECLINED)
        ticked = [n for n in range(len(self.statements)) if str(n) in data.getlist("ticked")]
        if data.get("consent") != "yes" or len(ticked) < len(self.statements):
            return Again({"is_unfinished": True, "ticked": ticked})
        return Done({f"{self.name}_version": self.digest(visit.design)})

    def time_out(self, visit: "Visit", data: QueryDict) -> Done:
        """Silence is not consent."""
        return Done(ends_as=Participant.Status.DECLINED)

    def as_bot(self, bot: "Bot", visit: "Visit") -> dict[str, Any]:
        return {"consent": "yes", "ticked": list(range(len(self.statements)))}
