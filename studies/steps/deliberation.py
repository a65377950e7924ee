"""A waiting room's group goes through a real deliberation, and comes back with its measures."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal

from django.http import QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from pydantic import Field

from deliberation import passes
from deliberation.engine import groupings
from foundation.messages import Message, _
from studies import groups
from studies.definition.spec import Line, Spec
from studies.definition.variables import Values, Variable
from studies.models import Mode, Participant, Speaker
from studies.steps import Again, Done
from studies.steps.waiting_room import WaitingRoom
from studies.tasks import discussions, measures
from studies.tasks.decisions import Decision

if TYPE_CHECKING:
    from studies.bots.bot import Bot
    from studies.definition.design import Design
    from studies.visits import Visit


class Round(Spec):
    title: Line = Field("", title=_("Heading"))
    agenda: Line = Field("", title=_("What to talk about"))
    minutes: int = Field(5, ge=1, le=120, title=_("Minutes"))


class Deliberate(Decision):
    kind_title = _("Discussion")
    kind_description = _("A waiting room’s group answers a poll, talks in rooms and answers again.")
    template = "studies/tasks/deliberation.html"

    kind: Literal["deliberation"] = "deliberation"
    rounds: tuple[Round, ...] = Field(
        (Round(title="", agenda="", minutes=5),) * 2,
        min_length=1,
        max_length=10,
        title=_("Rounds of talk"),
    )
    room_size: int = Field(4, ge=2, le=50, title=_("People in a room"))
    grouping: Literal[
        "random", "iterative-random", "golfer", "homogeneous", "heterogeneous", "large"
    ] = Field(
        "random",
        title=_("How rooms are made up"),
        description=_("An arm that has a value called “grouping” uses that instead."),
        json_schema_extra={"labels": {name: g.title for name, g in groupings.GROUPINGS.items()}},
    )
    mix_by: tuple[Line, ...] = Field(
        (),
        max_length=groupings.MAX_TRAITS,
        title=_("Earlier answers that say who is alike"),
        description=_("Leave it empty to go by the opening poll."),
        json_schema_extra={"picks": "variable", "folded": True},
    )
    poll_minutes: int = Field(
        2, ge=1, le=30, title=_("Most minutes for a poll"), json_schema_extra={"folded": True}
    )
    lobby_seconds: int = Field(
        60,
        ge=5,
        le=1800,
        title=_("Most seconds to wait for the whole group"),
        json_schema_extra={"folded": True},
    )

    def variables(self) -> Sequence[Variable]:
        return list(measures.variables(self.name, self.options))

    def problems(self, design: "Design") -> Iterator[Message]:
        yield from super().problems(design)
        arms = self.arms or [arm.name for arm in design.arms] or [""]
        if not all(self._waiting_room(design, arm) for arm in arms):
            yield Message(_("In each of its arms, a waiting room must come before it."))
        if self.min_seconds or self.max_seconds:
            yield Message(_("Its rounds have their own clock, so it cannot have a page timer."))
        conditions = [level for factor in design.within for level in factor.conditions]
        for level in (*design.arms, *conditions):
            if self.grouping_under(level.values) not in groupings.GROUPINGS:
                yield Message(
                    _("The value “grouping” of “%(name)s” must be one of: %(names)s."),
                    {"name": level.name, "names": ", ".join(groupings.GROUPINGS)},
                )

    def grouping_under(self, values: Values) -> str:
        return str(values.get("grouping") or self.grouping)

    def context(self, visit: "Visit") -> dict[str, Any]:
        by_arm = [
            (arm.label or arm.name, groupings.GROUPINGS.get(self.grouping_under(arm.values)))
            for arm in visit.design.arms
            if not self.arms or arm.name in self.arms
        ]
        return {"groupings": by_arm or [("", groupings.GROUPINGS[self.grouping])]}

    def divert(self, visit: "Visit") -> HttpResponseBase | Done:
        speaker = self._enter(visit)
        if speaker is None or discussions.is_over_for(speaker.person):
            return self._done(speaker)
        response = redirect(speaker.person.deliberation)
        passes.let_in(response, speaker.person)
        return response

    def submit(self, visit: "Visit", data: QueryDict) -> Done | Again:
        speaker = self._enter(visit)
        if speaker is None or discussions.is_over_for(speaker.person):
            return self._done(speaker)
        return Again(self.context(visit), 200)

    def as_bot(self, bot: "Bot", visit: "Visit") -> dict[str, Any]:
        from studies.tasks import talking_bots

        if speaker := self._enter(visit):
            talking_bots.take_a_turn(self, bot, visit, speaker.person)
        return {}

    def erase(self, participant: Participant) -> None:
        participant.speakers.all().delete()

    def _waiting_room(self, design: "Design", arm: str) -> str:
        rooms = self.earlier(design, WaitingRoom, arm)
        return rooms[-1].name if rooms else ""

    def _enter(self, visit: "Visit") -> Speaker | None:
        """None for someone who has nobody to talk with. A preview goes in alone."""
        participant = visit.participant
        assert participant
        if speaker := discussions.speaker_of(visit):
            return speaker
        if participant.mode == Mode.PREVIEW:
            return discussions.join(self, visit, f"preview:{participant.key}", 1)
        group = groups.group_of(participant, self._waiting_room(visit.design, participant.arm))
        if group is None or (size := group.members.count()) < 2:
            return None
        return discussions.join(self, visit, str(group.pk), size)

    def _done(self, speaker: Speaker | None) -> Done:
        found = measures.measure(speaker, self.options) if speaker else {"took_part": False}
        return Done({f"{self.name}_{name}": value for name, value in found.items()})
