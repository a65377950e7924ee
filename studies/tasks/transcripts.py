"""What was said in a study's discussions, for its team."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Count, F, QuerySet

from deliberation.models import Deliberation, Message, Room
from foundation.tables.writing import Cell
from studies.models import Speaker, Study
from studies.tasks.discussions import speakers_in

CHAT_COLUMNS = ("discussion", "round", "room", "number", "participant", "name", "hidden", "text")


def listed(study: Study, mode: str) -> QuerySet[Speaker, Any]:
    """The newest first."""
    return (
        speakers_in(study, mode)
        .values(
            "discussion",
            key=F("person__deliberation__key"),
            phase=F("person__deliberation__phase"),
            arm=F("participant__arm"),
        )
        .annotate(
            people=Count("pk", distinct=True),
            messages=Count("person__messages", distinct=True),
            reports=Count("person__complaints", distinct=True),
        )
        .order_by("-discussion")
    )


def speakers_of(study: Study, key: str) -> list[Speaker]:
    speakers = Speaker.objects.filter(participant__study=study, person__deliberation__key=key)
    return list(speakers.select_related("participant", "person__deliberation").order_by("pk"))


def rooms_of(talk: Deliberation) -> QuerySet[Room]:
    rooms = Room.objects.filter(stage__deliberation=talk).select_related("stage")
    return rooms.prefetch_related(
        "messages__author", "arguments__author", "arguments__option", "recommendations__author"
    )


def chat_rows(study: Study, mode: str) -> Iterator[tuple[Cell, ...]]:
    said = Message.objects.filter(author__speaker__in=speakers_in(study, mode))
    order = ("author__speaker__discussion", "room__stage__position", "room__number", "number")
    rest = ("author__speaker__participant__key", "author__name", "hidden", "text")
    for discussion, *row in said.order_by(*order).values_list(*order, *rest).iterator():
        yield (f"d{discussion}", *row)
