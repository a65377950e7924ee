from foundation.access.permissions import Permission
from tests.deliberation.factories import Talk
from tests.url_walk import Url


def declare(organisation):
    talk = Talk(organisation, people=1)
    talk.round()
    inside = {"org": organisation.slug, "key": talk.vote.election.key}
    first = inside | {"number": 1}
    pages = ("seating", "listed_people", "table_plans", "name_cards")
    return [
        *(Url(f"deliberation:{name}", Permission.MODERATE, inside) for name in pages),
        Url("deliberation:seating_round", Permission.MODERATE, first),
        Url("deliberation:seating_file", Permission.MODERATE, first | {"name": "zoom.csv"}),
        Url("deliberation:plan_seating", Permission.MODERATE, inside, method="post"),
        Url("deliberation:list_people", Permission.MANAGE_VOTERS, inside),
    ]
