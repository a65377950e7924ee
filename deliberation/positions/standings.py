"""Where each recommendation stands with its group."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet, prefetch_related_objects

from deliberation.models import Deliberation, Proposal, Recommendation, Seat, Stance


def needed(voices: int) -> int:
    """More than half, and never one person alone."""
    return max(2, voices // 2 + 1)


def members(rooms: Iterable[int]) -> dict[int, set[int]]:
    """By room, those who came and stayed. A no-show or a dropout holds nothing up."""
    found = defaultdict(set)
    seats = Seat.objects.filter(room__in=set(rooms), attended=True, given_up=False)
    for room, person in seats.values_list("room", "participant"):
        found[room].add(person)
    return found


@dataclass(frozen=True)
class Standing:
    recommendation: Recommendation
    agree: int
    disagree: int
    voices: int
    """The room's members, and anybody else who answered this wording before leaving."""
    dissent: list[Stance]
    """With a reason to show. An objection stays until its author answers a later wording."""

    @property
    def needed(self) -> int:
        return needed(self.voices)

    @property
    def is_adopted(self) -> bool:
        return self.agree >= self.needed


def shown_recommendations(deliberation: Deliberation) -> QuerySet[Recommendation]:
    shown = Recommendation.objects.filter(room__stage__deliberation=deliberation, hidden=False)
    return shown.select_related("room__stage")


def standings(recommendations: Iterable[Recommendation]) -> list[Standing]:
    found = list(recommendations)
    prefetch_related_objects(found, "stances")
    in_room = members(each.room_id for each in found)
    return [_standing(each, in_room[each.room_id]) for each in found]


def _standing(recommendation: Recommendation, in_room: set[int]) -> Standing:
    stances = recommendation.stances.all()
    current = [stance for stance in stances if stance.version == recommendation.version]
    agree = sum(stance.agrees for stance in current)
    gone = sum(stance.participant_id not in in_room for stance in current)
    dissent = [each for each in stances if each.reason and not each.agrees and not each.hidden]
    return Standing(recommendation, agree, len(current) - agree, len(in_room) + gone, dissent)


@dataclass(frozen=True)
class Outcome:
    merged: list[tuple[Proposal, list[Standing]]]
    adopted: list[Standing]
    """By a group, and not merged into anything."""
    not_adopted: list[Standing]


def outcome(deliberation: Deliberation) -> Outcome:
    by_proposal = defaultdict(list)
    for standing in standings(shown_recommendations(deliberation)):
        by_proposal[standing.recommendation.proposal_id].append(standing)
    proposals = deliberation.proposals.select_related("option", "motion")
    apart = sorted(by_proposal[None], key=lambda standing: -standing.agree)
    return Outcome(
        [(proposal, by_proposal[proposal.pk]) for proposal in proposals],
        [standing for standing in apart if standing.is_adopted],
        [standing for standing in apart if not standing.is_adopted],
    )
