"""A series of crossings, in which each car is chosen by the ratings of the one before."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal

from django.db import transaction
from django.http import Http404, QueryDict
from pydantic import Field

from driving import crossings
from driving.forms.ratings import RatingsForm
from driving.models import Drive, Trial
from foundation.messages import Message, _
from studies.actions.locks import lock_afresh
from studies.definition.spec import Prose
from studies.definition.variables import Values, Variable
from studies.driving import measures
from studies.models import Participant, Rater
from studies.steps import Again, Done, Step
from studies.visits import Visit, draw

if TYPE_CHECKING:
    from studies.bots.bot import Bot
    from studies.definition.design import Design

ROLES = {"walk": _("They walk the pedestrian"), "watch": _("They only watch")}


class Driving(Step):
    kind_title = _("Crossings")
    kind_description = _("People meet a self-driving car, and their ratings choose the next one.")
    template = "studies/driving/step.html"

    kind: Literal["driving"] = "driving"
    text: Prose = Field("", title=_("Text above the first crossing"))
    crossings: int = Field(10, ge=1, le=60, title=_("Number of crossings"))
    role: Literal["walk", "watch"] = Field(
        "walk",
        title=_("What people do"),
        description=_("An arm or a condition that has a value called “role” uses that instead."),
        json_schema_extra={"labels": {**ROLES}},
    )
    scale: Literal["just_right", "bad_good"] = Field(
        "just_right",
        title=_("Rating scale"),
        description=_("“Bad” does not say which way to change the car, so paths may not settle."),
        json_schema_extra={
            "labels": {
                "just_right": _("Two named ends, with “just right” between"),
                "bad_good": _("From very bad to very good"),
            }
        },
    )

    def variables(self) -> Sequence[Variable]:
        return list(measures.variables(self.name))

    def problems(self, design: "Design") -> Iterator[Message]:
        if self.min_seconds or self.max_seconds:
            yield Message(_("Its crossings have their own clock, so it cannot have a page timer."))
        conditions = [level for factor in design.within for level in factor.conditions]
        for level in (*design.arms, *conditions):
            if level.values.get("role", self.role) not in ROLES:
                yield Message(
                    _("The value “role” of “%(name)s” must be walk or watch."), {"name": level.name}
                )

    def context(self, visit: Visit) -> dict[str, Any]:
        if visit.participant is None:
            by_arm = [
                (arm.label or arm.name, ROLES[self._role_under(arm.values)])
                for arm in visit.design.arms
                if not self.arms or arm.name in self.arms
            ]
            roles = by_arm or [("", ROLES[self.role])]
            return {"roles": roles, "ratings_form": RatingsForm(self.scale)}
        drive = self.rater(visit).drive
        is_first = not drive.trials.filter(state=Trial.State.FINISHED).exists()
        return crossings.context(drive) | {"is_first": is_first}

    def submit(self, visit: Visit, data: QueryDict) -> Done | Again:
        drive = self.rater(visit).drive
        if (refused := crossings.submit(drive, data)) is not None:
            return Again(refused)
        if not crossings.is_over(drive):
            return Again(status=302)
        found = measures.measure(list(drive.trials.defer("track")), drive.scale)
        return Done({f"{self.name}_{name}": value for name, value in found.items()})

    def as_bot(self, bot: "Bot", visit: Visit) -> dict[str, Any]:
        from studies.driving import bots

        return bots.take_a_turn(bot, self.name, self.rater(visit))

    def erase(self, participant: Participant) -> None:
        participant.raters.all().delete()

    def rater(self, visit: Visit) -> Rater:
        participant, page = visit.participant, visit.page.key
        assert participant
        known = participant.raters.select_related("drive").filter(page=page)
        if rater := known.first():
            return rater
        with transaction.atomic():
            lock_afresh(participant)  # Against a second tab, and a withdrawal at this moment.
            if not participant.may_go_on:
                raise Http404
            return known.first() or participant.raters.create(
                page=page,
                drive=Drive.objects.create(
                    organisation_id=visit.study.organisation_id,
                    mode=self._role_under(visit.values),
                    scale=self.scale,
                    length=self.crossings,
                    seed=draw(visit, f"{page}/drive").getrandbits(31),
                ),
            )

    def _role_under(self, values: Values) -> str:
        role = values.get("role")
        return str(role) if role in ROLES else self.role


def pages_in(design: "Design") -> list[str]:
    return [page.key for page in design.pages() if isinstance(page.step, Driving)]


def applies_to(design: "Design") -> bool:
    return bool(pages_in(design))


def erase_drive(instance: Rater, **_signal: object) -> None:
    """After a rater is deleted, for any reason."""
    Drive.objects.filter(pk=instance.drive_id).delete()
