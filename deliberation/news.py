"""What open pages are told about. Each call takes effect when its transaction commits."""

from deliberation.models import Deliberation, Room, Stage
from foundation.live.news import publish


def course_topic(deliberation: int) -> str:
    return f"deliberation:{deliberation}"


def headcount_topic(deliberation: int) -> str:
    return f"deliberation:{deliberation}:headcount"


def seating_topic(stage: int) -> str:
    return f"stage:{stage}:seats"


def people_topic(room: int) -> str:
    return f"room:{room}:people"


def chat_topic(room: int) -> str:
    return f"room:{room}:chat"


def panel_topics(room: Room, name: str) -> tuple[str, str]:
    return f"room:{room.pk}:panel:{name}", _stage_panel_topic(room.stage_id, name)


def _stage_panel_topic(stage: int, name: str) -> str:
    return f"stage:{stage}:panel:{name}"


def course_changed(deliberation: Deliberation) -> None:
    """The phase, the stage, its end, its agenda or a video link."""
    publish(course_topic(deliberation.pk))


def headcount_changed(deliberation: Deliberation) -> None:
    """Somebody joined, left or answered a poll."""
    publish(headcount_topic(deliberation.pk))


def seats_changed(room: Room) -> None:
    """Somebody came, left, or was renamed or muted."""
    publish(people_topic(room.pk), seating_topic(room.stage_id))


def panel_changed(room: Room, name: str) -> None:
    publish(panel_topics(room, name)[0])


def panel_changed_everywhere(stage: Stage, name: str) -> None:
    publish(_stage_panel_topic(stage.pk, name))
