"""A model small enough to work out on paper: a die, plus a bonus."""

from dataclasses import dataclass
from random import Random

from foundation.messages import InputError
from foundation.parameters import number, switch
from lab.engine.model import Course, Measure, Model, Outcome, Plot, Preset, Sheet
from lab.engine.tables import Columns, find


@dataclass(frozen=True)
class Settings:
    bonus: int = number(0, 0, 100, "Bonus")
    doubled: bool = switch(False, "Doubled")


def throw(seed):
    return Random(seed).randint(1, 6)


def read(files):
    file = find(files, "extra")
    return sum(Columns(files, file, {"points": []}).counts("points")) if file else 0


def seconds(settings, _extra):
    if settings.bonus == 13:
        raise InputError("Unlucky.")
    return settings.bonus


def run(settings, extra, seed, progress):
    progress(1, 2)
    progress(0, 5)
    die = throw(seed)
    total = die * (1 + settings.doubled) + settings.bonus + extra
    return Outcome(
        {"total": total, "high": die > 3, "even": float("nan") if die % 2 else die},
        {"sum": Course([0, 1], {"points": [die, total]})},
        {"die": die},
        {"throws": Sheet(["who", "die"], lambda: [["=me", die]])},
    )


DICE = Model(
    name="dice",
    title="Dice",
    question="How much?",
    settings=Settings,
    tables={"extra.csv": "points."},
    example=lambda: {"extra.csv": b"points\n0\n"},
    read=read,
    seconds=seconds,
    run=run,
    measures={
        "total": Measure("Total"),
        "high": Measure("High", is_share=True),
        "even": Measure("Even throw"),
        "never": Measure("Never"),
    },
    plots={"sum": Plot("Sum", "Step", Measure("Points"), {"points": "Points"})},
    presets={"bonuses": Preset("Bonuses", {"doubled": True}, {"bonus": [0, 1]}, 3)},
)
