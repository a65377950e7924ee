"""Rooms are made as people are seated, so their video calls are planned by room number."""

from deliberation.models import Deliberation, Room, Stage


def hand_out_links(stage: Stage) -> None:
    plan = Deliberation.objects.get(pk=stage.deliberation_id)
    links = dict(enumerate(plan.room_links, 1))
    changed = []
    for room in Room.objects.filter(stage=stage):
        link = plan.video_link if stage.kind == Stage.Kind.PLENARY else links.get(room.number, "")
        if link != room.video_link:
            room.video_link = link
            changed.append(room)
    Room.objects.bulk_update(changed, ["video_link"])
