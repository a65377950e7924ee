"""A made-up dinner with its seating plan published, and each other kind ready to be solved."""

from django.db import transaction

from allocations import lists
from allocations.actions import publishing, setting_up
from allocations.engine.kinds import KINDS
from allocations.engine.reading import read_problem
from allocations.engine.sheets import Json
from allocations.engine.solving import solve
from allocations.passes import link_of
from foundation.access.models import Organisation, User

KEY = "de0000001110"
GUESTS = ("Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hana", "Ivo", "Jo", "Kit")
LIKINGS = (
    ("Ada", "Ben", 8),
    ("Ada", "Hana", 6),
    ("Ada", "Dev", 3),
    ("Ben", "Cleo", 7),
    ("Cleo", "Ada", 5),
    ("Cleo", "Kit", 4),
    ("Dev", "Eli", 9),
    ("Eli", "Fay", 6),
    ("Fay", "Gus", 4),
    ("Gus", "Dev", 5),
    ("Hana", "Ivo", 8),
    ("Ivo", "Jo", 5),
    ("Jo", "Hana", 7),
    ("Kit", "Jo", 3),
)
DINNER: Json = {
    "kind": "seating",
    "guests": GUESTS,
    "tables": [{"table": name, "seats": 4} for name in ("Rose", "Lily", "Iris")],
    "friendships": [{"guest": a, "friend": b, "level": level} for a, b, level in LIKINGS],
    "apart": [{"guest": "Ada", "other": "Gus"}],
}
OTHERS = {
    "knapsack": "The camping van (made up)",
    "tasks": "Jobs for the street party (made up)",
    "routing": "Meals on wheels (made up)",
    "scheduling": "Library desks (made up)",
}


@transaction.atomic
def fill(organisation: Organisation, user: User) -> None:
    """Add the plans if they are missing."""
    for number, (name, title) in enumerate(OTHERS.items(), 1):
        key, kind = f"{KEY[:-1]}{number}", KINDS[name]
        if not organisation.allocations.filter(key=key).exists():
            data = setting_up.example_of(kind)
            setting_up.create(organisation, user, kind, key=key, title=title, data=data)
    if not organisation.allocations.filter(key=KEY).exists():
        title, data = "The volunteers' dinner (made up)", read_problem(DINNER).to_json()
        dinner = setting_up.create(
            organisation, user, KINDS["seating"], key=KEY, title=title, data=data
        )
        problem = lists.problem_of(dinner)
        publishing.publish(dinner, user, publishing.add_version(dinner, problem, solve(problem)).pk)


def examples(organisation: Organisation) -> dict[str, str]:
    dinner = organisation.allocations.filter(key=KEY).first()
    guest = dinner.people.first() if dinner else None
    return {"Ask “why not?” of a seating plan": link_of(guest)} if guest else {}
