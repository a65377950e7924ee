"""What moderators read: every room at a glance, and the reports that are waiting."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max, QuerySet

from deliberation import news, presence
from deliberation.models import (
    Amendment,
    Argument,
    BallotArgument,
    Complaint,
    Deliberation,
    Message,
    Participant,
    Recommendation,
    Room,
    Seat,
    Stance,
    Turn,
)

type Hideable = Message | Argument | Recommendation | Amendment | Stance

MOST_ROOMS_FOLLOWED = 30
"""With more, a redraw at each message would never stop, so the page redraws by the clock."""


def complaints_topic(deliberation: int) -> str:
    return f"deliberation:{deliberation}:complaints"


def topics(deliberation: Deliberation, rooms: list[Room]) -> list[str]:
    found = [news.course_topic(deliberation.pk), complaints_topic(deliberation.pk)]
    found += [news.seating_topic(room.stage_id) for room in rooms[:1]]
    if len(rooms) <= MOST_ROOMS_FOLLOWED:
        found += [news.chat_topic(room.pk) for room in rooms]
    if len(rooms) == 1:
        found += [news.panel_topics(rooms[0], name)[0] for name in ("arguments", "recommendations")]
    return found


def hideable(deliberation: Deliberation, kind: str, pk: int) -> Hideable | None:
    in_room = {"room__stage__deliberation": deliberation}
    on_recommendation = {"recommendation__room__stage__deliberation": deliberation}
    kinds: dict[str, QuerySet[Hideable]] = {
        "message": Message.objects.filter(**in_room),
        "argument": deliberation.arguments.all(),
        "recommendation": Recommendation.objects.filter(**in_room),
        "amendment": Amendment.objects.filter(**on_recommendation),
        "stance": Stance.objects.filter(**on_recommendation),
    }
    return kinds[kind].filter(pk=pk).first() if kind in kinds else None


def on_ballot(deliberation: Deliberation, kind: str, pk: int) -> BallotArgument | None:
    """The frozen copy that this is or has. The copy outlives an argument that is erased."""
    copies = deliberation.ballot_arguments.select_related("option")
    if kind == "ballot-argument":
        return copies.filter(pk=pk).first()
    if kind == "argument" and (said := deliberation.arguments.filter(pk=pk).first()):
        return copies.filter(option=said.option_id, is_for=said.is_for, text=said.text).first()
    return None


def room_of(said: Hideable) -> Room | None:
    return said.recommendation.room if isinstance(said, Amendment | Stance) else said.room


def reported(deliberation: Deliberation) -> list[tuple[Message, list[Complaint]]]:
    """The most reported first."""
    waiting = Complaint.objects.filter(
        message__room__stage__deliberation=deliberation, message__hidden=False, settled=False
    ).exclude(message__text="")
    by_message = defaultdict(list)
    for each in waiting.select_related("participant", "message__author", "message__room__stage"):
        by_message[each.message].append(each)
    return sorted(by_message.items(), key=lambda pair: -len(pair[1]))


@dataclass(frozen=True)
class Member:
    person: Participant
    is_here: bool
    contributions: int
    """Messages, turns to speak, arguments, drafts and amendments in this room."""


@dataclass(frozen=True)
class Glance:
    room: Room
    members: list[Member]
    messages: int
    last_at: datetime | None

    @property
    def here(self) -> int:
        return sum(member.is_here for member in self.members)

    @property
    def silent(self) -> list[Member]:
        """What is said at a table leaves no record, so those without a device are left out."""
        return [each for each in self.members if not (each.contributions or each.person.in_person)]


def glances(rooms: list[Room]) -> list[Glance]:
    chat = Message.objects.filter(room__in=rooms, kind=Message.Kind.CHAT).order_by()
    turns = Turn.objects.filter(room__in=rooms, state__in=[Turn.State.SPEAKING, Turn.State.DONE])
    said: Counter[tuple[int, int]] = Counter()
    for rows, room, person in (
        (chat, "room", "author"),
        (turns, "room", "participant"),
        (Argument.objects.filter(room__in=rooms), "room", "author"),
        (Recommendation.objects.filter(room__in=rooms), "room", "author"),
        (
            Amendment.objects.filter(recommendation__room__in=rooms),
            "recommendation__room",
            "author",
        ),
    ):
        counted = rows.order_by().values_list(room, person).annotate(Count("pk"))
        said.update({(where, who): number for where, who, number in counted})
    members = defaultdict(list)
    for seat in Seat.objects.filter(room__in=rooms, given_up=False).select_related("participant"):
        if seat.participant.erased:
            continue
        is_here = seat.participant.in_person or presence.is_present(seat.participant)
        contributions = said[seat.room_id, seat.participant_id]
        members[seat.room_id].append(Member(seat.participant, is_here, contributions))
    totals = chat.values_list("room").annotate(Count("pk"), Max("at"))
    talk = {where: (number, at) for where, number, at in totals}
    return [Glance(each, members[each.pk], *talk.get(each.pk, (0, None))) for each in rooms]
