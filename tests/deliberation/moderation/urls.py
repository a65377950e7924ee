from deliberation.actions import chat
from foundation.access.permissions import Permission
from tests.deliberation.factories import Talk
from tests.url_walk import ANYONE, Url


def declare(organisation):
    talk = Talk(organisation, people=2)
    [room] = talk.round()
    message = chat.say(talk.seat(0), "Hello", "key")
    inside = {"org": organisation.slug, "key": talk.vote.election.key}
    said = inside | {"kind": "message", "pk": message.pk}
    reported = {"key": talk.deliberation.key, "room": room.pk, "number": message.number}
    return [
        Url("deliberation:moderate", Permission.MODERATE, inside),
        Url("deliberation:moderate_room", Permission.MODERATE, inside | {"room": room.pk}),
        Url("deliberation:moderate_people", Permission.MODERATE, inside),
        Url(
            "deliberation:moderate_person", Permission.MODERATE, inside | {"pk": talk.people[0].pk}
        ),
        Url("deliberation:moderate_said", Permission.MODERATE, said, "post", {"do": "hide"}),
        Url("deliberation:report_message", ANYONE, reported, status=302),
    ]
