"""Everything in a room but its messages."""

import json
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from deliberation import news, presence
from deliberation.actions.turns import LARGEST_ROUND
from deliberation.models import Room, Turn
from deliberation.panels import PANELS
from foundation.live.news import stamps


class Person(NamedTuple):
    pk: int
    name: str
    is_here: bool
    muted: bool
    turn: str
    """Waiting, speaking or empty."""
    turns_had: int

    @property
    def standing(self) -> str:
        """All that one person's page does not share with the others'."""
        return "muted" if self.muted else self.turn


@dataclass(frozen=True)
class Scene:
    room: Room
    people: list[Person]
    """In speaking order."""
    turn_ends_at: datetime | None

    @cached_property
    def speaker(self) -> Person | None:
        return next((p for p in self.people if p.turn == Turn.State.SPEAKING), None)

    @cached_property
    def standings(self) -> dict[int, str]:
        return {person.pk: person.standing for person in self.people}

    @property
    def here(self) -> int:
        return sum(person.is_here for person in self.people)

    @property
    def is_large(self) -> bool:
        return len(self.people) > LARGEST_ROUND

    @property
    def listed(self) -> list[Person]:
        return self.people[:LARGEST_ROUND]

    @property
    def unlisted(self) -> int:
        return len(self.people) - len(self.listed)

    @property
    def video_link(self) -> str:
        stage = self.room.stage
        shared = stage.deliberation.video_link if stage.kind == stage.Kind.PLENARY else ""
        return self.room.video_link or shared


def scene_of(room: Room) -> Scene:
    turns = list(room.turns.values_list("participant", "state", "ends_at"))
    had = Counter(pk for pk, state, _ in turns if state == Turn.State.DONE)
    speaking = {pk: ends_at for pk, state, ends_at in turns if state == Turn.State.SPEAKING}
    waiting = [pk for pk, state, _ in turns if state == Turn.State.WAITING]
    order = [*speaking, *sorted(waiting, key=had.__getitem__)]
    states = dict.fromkeys(waiting, "waiting") | dict.fromkeys(speaking, "speaking")
    places = {pk: place for place, pk in enumerate(order)}
    # Compared in the database: reading a plenary's times would cost more than all the rest.
    is_here = Q(attended=True, participant__seen_at__gte=presence.cutoff())
    seats = room.seats.held().annotate(is_here=is_here)
    seated = seats.values_list("participant", "participant__name", "is_here", "participant__muted")
    people = [
        Person(pk, name, bool(here), muted, states.get(pk, ""), had[pk])
        for pk, name, here, muted in seated
    ]
    people.sort(key=lambda p: (p.pk not in speaking, not p.is_here, places.get(p.pk, len(order))))
    return Scene(room, people, next(iter(speaking.values()), None))


def panel_marks(room: Room) -> str:
    """JSON: a mark for each panel, which changes when it has news."""
    topics = {panel.name: news.panel_topics(room, panel.name) for panel in PANELS}
    found = stamps(topic for pair in topics.values() for topic in pair)
    return json.dumps({name: f"{found[a]}-{found[b]}" for name, (a, b) in topics.items()})
