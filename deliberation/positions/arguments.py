"""Which arguments people found good, and whether that crossed the sides."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from deliberation.models import Argument, Deliberation, Endorsement, PollAnswer, Rating, Stage
from elections.models import Option
from foundation.privacy import SMALLEST_GROUP

_FOR = "for"


def options_of(deliberation: Deliberation) -> QuerySet[Option]:
    """What people argue about and rate. A motion is one thing, for which its “For” stands."""
    contest = deliberation.contest
    if contest is None:
        return Option.objects.none()
    return contest.options.filter(key=_FOR) if contest.is_motion else contest.options.all()


def subject_name(option: Option) -> str:
    if option.key == _FOR and option.contest.is_motion:
        return option.contest.shown_name()
    return option.shown("title")


def shown_arguments(deliberation: Deliberation) -> QuerySet[Argument]:
    """Each has `good`, the number who called it a good point."""
    return (
        deliberation.arguments.filter(hidden=False)
        .select_related("option")
        .annotate(good=Count("endorsements"))
    )


def best_arguments(deliberation: Deliberation) -> list[Argument]:
    """Best first: by support on the side that gave less, then by all support, then by age.

    Each has `good` and `both_sides`. The counts by side stay here, as they come from private
    ratings and polls.
    """
    arguments = list(shown_arguments(deliberation).order_by("pk"))
    sides = _Sides.of(deliberation)
    endorsers = defaultdict(list)
    endorsements = Endorsement.objects.filter(argument__deliberation=deliberation)
    for argument_id, person in endorsements.values_list("argument", "participant"):
        endorsers[argument_id].append(person)
    rank = {}
    for argument in arguments:
        taken = [sides.favours(person, argument.option) for person in endorsers[argument.pk]]
        # Of two who praised it, each could otherwise tell how the other answered the poll.
        can_hide = len(taken) - taken.count(None) >= SMALLEST_GROUP
        across = min(taken.count(True), taken.count(False)) if can_hide else 0
        argument.both_sides = across > 0
        rank[argument.pk] = (-across, -len(taken))
    return sorted(arguments, key=lambda argument: rank[argument.pk])


@dataclass(frozen=True)
class _Sides:
    """Where people started: by the opening poll, or else their first rating or first argument."""

    polled: frozenset[str]
    approved: dict[int, frozenset[str]]
    said: dict[tuple[int | None, int], bool]

    @classmethod
    def of(cls, deliberation: Deliberation) -> "_Sides":
        poll = deliberation.stages.filter(kind=Stage.Kind.OPENING_POLL).first()
        answers = dict(PollAnswer.objects.filter(stage=poll).values_list("pseudonym", "approved"))
        approved = {
            person.pk: frozenset(answers[person.pseudonym])
            for person in deliberation.participants.all()
            if person.pseudonym in answers
        }
        said: dict[tuple[int | None, int], bool] = {}
        ratings = Rating.objects.filter(stage__deliberation=deliberation)
        columns = ("participant", "option", "first_value", "value")
        for person, option, first, last in ratings.values_list(*columns):
            if (value := first or last) != Rating.Value.UNSURE:
                said.setdefault((person, option), value > Rating.Value.UNSURE)
        for author, option, side in deliberation.arguments.values_list(
            "author", "option", "is_for"
        ):
            said.setdefault((author, option), side)
        return cls(frozenset(poll.option_keys if poll else ()), approved, said)

    def favours(self, person: int, option: Option) -> bool | None:
        if person in self.approved and option.key in self.polled:
            return option.key in self.approved[person]
        return self.said.get((person, option.pk))
