from tests.deliberation.factories import Talk
from tests.url_walk import ANYONE, Url


def declare(organisation):
    """Without a seat, staff are sent to the door like anybody else."""
    talk = Talk(organisation, people=1)
    inside = {"key": talk.deliberation.key, "room": talk.round()[0].pk}
    return [
        Url("deliberation:room", ANYONE, inside, status=302),
        Url("deliberation:room_news", ANYONE, inside, status=302),
        Url("deliberation:room_turns", ANYONE, inside, method="post", status=302),
    ]
