"""Wait until there are enough people for a group."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal

from django.http import QueryDict
from pydantic import Field

from foundation.messages import Message, _
from studies import groups
from studies.actions.grouping import announce, gather
from studies.definition.spec import Prose
from studies.definition.variables import Variable
from studies.models import Mode, Participant
from studies.steps import Again, Done, Step

if TYPE_CHECKING:
    from studies.bots.bot import Bot
    from studies.definition.design import Design
    from studies.visits import Visit


class WaitingRoom(Step):
    kind_title = _("Waiting room")
    kind_description = _("Gathers people of one arm into groups, for a task that they share.")
    template = "studies/steps/waiting_room.html"
    is_task = False

    kind: Literal["waiting_room"] = "waiting_room"
    text: Prose = Field("", title=_("Text"))
    size: int = Field(4, ge=2, le=500, title=_("People in a group"))
    least: int | None = Field(
        None,
        ge=1,
        le=500,
        title=_("Smallest group when time runs out"),
        description=_("Leave it empty to make only full groups."),
    )
    max_seconds: int = Field(300, ge=1, le=86_400, title=_("Longest wait, in seconds"))
    if_alone: Literal["go_on", "end"] = Field(
        "go_on",
        title=_("If no group is found"),
        description=_("Go on to the next step, or end the study as screened out."),
    )

    def variables(self) -> Sequence[Variable]:
        return (
            Variable(f"{self.name}_grouped", "Was put in a group", "boolean"),
            Variable(f"{self.name}_group", "Number of the group", "text"),
            Variable(f"{self.name}_size", "People in the group when it set off", "integer"),
        )

    def problems(self, design: "Design") -> Iterator[Message]:
        yield from super().problems(design)
        if self.least and self.least > self.size:
            yield Message(_("The smallest group cannot be larger than a full group."))

    def context(self, visit: "Visit") -> dict[str, Any]:
        if visit.participant is None:
            return {}
        here = groups.waiting_with(visit.participant, visit.page.key).count()
        return {"here": here, "topic": groups.topic(visit.participant, visit.page.key)}

    def divert(self, visit: "Visit") -> Done | None:
        assert visit.participant
        assert visit.record
        if not visit.record.state:
            announce(visit.participant, visit.page.key)
        if groups.waiting_with(visit.participant, visit.page.key).count() >= self.size:
            gather(visit.participant, visit.page.key, self.size, self.size)
        return self._grouped(visit)

    def submit(self, visit: "Visit", data: QueryDict) -> Done | Again:
        """A preview goes on with whoever is there. For a bot, the time has run out."""
        assert visit.participant
        if visit.participant.mode == Mode.SIMULATED:
            return self.time_out(visit, data)
        least = 1 if visit.participant.mode == Mode.PREVIEW else self.size
        gather(visit.participant, visit.page.key, self.size, least)
        return self._grouped(visit) or Again(status=200)

    def time_out(self, visit: "Visit", data: QueryDict) -> Done:
        assert visit.participant
        gather(visit.participant, visit.page.key, self.size, self.least or self.size)
        ends_as = Participant.Status.SCREENED_OUT if self.if_alone == "end" else ""
        return self._grouped(visit) or Done({f"{self.name}_grouped": False}, ends_as)

    def as_bot(self, bot: "Bot", visit: "Visit") -> dict[str, Any]:
        from studies.bots.bot import NotYet  # Bots import the steps.

        if self.divert(visit) is None:
            raise NotYet
        return {}

    def _grouped(self, visit: "Visit") -> Done | None:
        assert visit.participant
        group = visit.participant.groups.filter(page=visit.page.key).first()
        if group is None:
            return None
        return Done(
            {
                f"{self.name}_grouped": True,
                f"{self.name}_group": str(group.number),
                f"{self.name}_size": group.members.count(),
            }
        )
