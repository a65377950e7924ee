"""Opening polls that a simulation can start from."""

from typing import TYPE_CHECKING

from django.db.models import Count, QuerySet

from deliberation.engine.simulation.settings import FEWEST_ANSWERS, PARAMETERS
from deliberation.models import Deliberation, Stage
from foundation.access.models import Organisation

if TYPE_CHECKING:
    from deliberation.engine.simulation.real_poll import RealPoll


def usable_polls(organisation: Organisation) -> QuerySet[Stage]:
    """Only of finished discussions: until then, it is not known whose answers may be shown."""
    return (
        Stage.objects.filter(
            deliberation__election__organisation=organisation,
            deliberation__election__host_address="",
            deliberation__phase=Deliberation.Phase.FINISHED,
            kind=Stage.Kind.OPENING_POLL,
            state=Stage.State.DONE,
        )
        .annotate(answered=Count("answers"))
        .filter(answered__gte=FEWEST_ANSWERS)
        .select_related("deliberation__election", "deliberation__contest")
        .order_by("-pk")
    )


def read(stage: Stage) -> "RealPoll":
    """The report's answers and no others, or the difference would be a dropout's answer."""
    from deliberation.engine.changes.polls import reportable
    from deliberation.engine.simulation.real_poll import RealPoll
    from deliberation.report import sources
    from elections.engine.profile import Profile

    shown = reportable(sources.polls(stage.deliberation))[0].get(sources.BEFORE)
    return RealPoll.of(Profile.of(stage.option_keys, shown.answers.values() if shown else ()))


def planned_sizes(stage: Stage, poll: "RealPoll") -> dict[str, int]:
    """As the discussion is set up. For a budget, as many winners as it buys at the mean cost."""
    deliberation, contest = stage.deliberation, stage.deliberation.contest
    seats = contest.seats if contest else None
    if contest and contest.budget:
        costs = [option.cost for option in contest.options.all()]
        seats = max(1, contest.budget * len(costs) // (sum(costs) or 1))
    rounds = deliberation.stages.filter(kind=Stage.Kind.ROUND).count()
    rounds = min(rounds, int(PARAMETERS["rounds"].most))
    return poll.usual_sizes(seats, deliberation.room_size) | ({"rounds": rounds} if rounds else {})
