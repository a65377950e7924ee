"""Pedestrians learn to leave a room, and decision trees say what they learned."""

from foundation.messages import InputError, _
from lab.engine.model import Measure, Model, Outcome, Plot, Preset, Progress
from lab.evacuation.engine.reading import example, read_room
from lab.evacuation.engine.room import Room
from lab.evacuation.engine.settings import MIXES, Settings

SECONDS_A_MOVE = 6e-6
SECONDS_FOR_TREES = 0.5

MEASURES = {
    "steps": Measure(
        _("Steps to get out"),
        _(
            "For the average person under the reward mix. Anyone still inside at the time limit "
            "counts as that limit."
        ),
        decimals=1,
    ),
    "collisions": Measure(
        _("Collisions a person"), _("Steps into a wall, a pillar or another person, in one drill.")
    ),
    "out": Measure(_("People who get out"), _("Within the time limit."), is_share=True),
    "close": Measure(
        _("Time beside an obstacle"),
        _("Moments with something in the next square, ahead or to a side. Less is a wider berth."),
        is_share=True,
    ),
    "difference": Measure(
        _("Difference between the trees"),
        _("Moments at which this mix’s tree and the one compared with it choose differently."),
        is_share=True,
    ),
    "fidelity": Measure(
        _("Fidelity of the tree"),
        _("Moments at which the tree chooses as the people do, in drills it was not made from."),
        is_share=True,
    ),
    "rules": Measure(
        _("Rules needed"),
        _("How large a tree must grow to match 19 in 20 choices. More means more intricate."),
        decimals=1,
    ),
    "tree_steps": Measure(
        _("Steps to get out, by the tree"), _("When people follow only the tree."), decimals=1
    ),
    "tree_collisions": Measure(
        _("Collisions a person, by the tree"), _("When people follow only the tree.")
    ),
    "tree_out": Measure(
        _("People who get out, by the tree"), _("When people follow only the tree."), is_share=True
    ),
}
CROWDS = {"mix": _("The reward mix"), "against": _("The mix compared with")}


def seconds(settings: Settings, room: Room) -> float:
    """As if nobody ever got out."""
    if settings.people > len(room.starts):
        raise InputError(
            _(
                "There is room for %(most)s to start, at four people to a square metre. "
                "Choose fewer people, or give the room a larger start."
            ),
            most=len(room.starts),
        )
    drills = 2 * (settings.drills + 3 * settings.tests + 1)
    moves = drills * settings.people * room.time_limit(settings.people)
    return SECONDS_FOR_TREES + SECONDS_A_MOVE * moves


def run(settings: Settings, room: Room, seed: int, progress: Progress) -> Outcome:
    from lab.evacuation.engine.running import compare_mixes

    return compare_mixes(settings, room, seed, progress)


MODEL = Model(
    name="evacuation",
    title=_("Evacuation"),
    question=_("How does what we reward change the way that people learn to leave a room?"),
    settings=Settings,
    tables={
        "room": _(
            "A row for each thing, with the columns kind (room, exit, pillar, wall or start), "
            "x, y, width and depth, in metres from the top left corner."
        )
    },
    example=example,
    read=read_room,
    seconds=seconds,
    run=run,
    measures=MEASURES,
    plots={
        key: Plot(title, _("Practice drills"), MEASURES[key], CROWDS, follows_settings=True)
        for key, title in (
            ("steps", _("Learning to get out")),
            ("collisions", _("Learning not to collide")),
        )
    },
    presets={
        "quick": Preset(
            _("A quick look: careful people beside hurried ones"),
            {"against": "double_distance", "people": 12, "drills": 60, "tests": 10},
        ),
        "mixes": Preset(
            _("Drop, halve and double each reward in turn"),
            sweeps={"mix": list(MIXES)},
            repeats=10,
        ),
        "crowding": Preset(
            _("Careful and hurried people as the room fills"),
            sweeps={"people": [10, 20, 40], "mix": ["double_collision", "double_distance"]},
            repeats=5,
        ),
    },
)
