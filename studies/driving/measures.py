"""What a participant's row says of their crossings."""

from collections.abc import Iterator, Sequence
from math import ceil
from statistics import fmean

from driving.engine.levels import HIGHEST, LOWEST
from driving.engine.paths import Path
from driving.engine.ratings import TERMS, Ratings
from driving.engine.street import Outcome
from driving.models import Trial
from studies.definition.variables import Value, Variable

LEVEL_NOTE = "A higher level punishes a shortfall in that term of the reward more."
_COMPLAINT = "From 0, for “just right” or “very good” on all three scales, to 3."


def variables(step: str) -> Iterator[Variable]:
    for term in TERMS:
        label = f"The {term} level at which their path rests"
        note = f"The median of the last three settings. {LEVEL_NOTE}"
        yield Variable(f"{step}_{term}", label, "integer", {}, LOWEST, HIGHEST, note)
    yield Variable(
        f"{step}_settled",
        "Whether they settled",
        "boolean",
        note="Over the last three ratings, no term ranged over more than two neighbouring levels.",
    )
    for part in ("first", "last"):
        label = f"Complaint in the {part} third of the crossings"
        yield Variable(f"{step}_{part}_complaint", label, "number", {}, 0, 3, _COMPLAINT)
    yield Variable(f"{step}_gap", "Mean least distance to the car", "number", note="Metres.")
    yield Variable(f"{step}_collisions", "Crossings that ended in a collision", "integer")
    yield Variable(f"{step}_broken_off", "Crossings that were broken off and repeated", "integer")
    yield Variable(
        f"{step}_in_words", "Crossings made or read in words, without the picture", "integer"
    )


def measure(trials: Sequence[Trial], scale: str) -> dict[str, Value]:
    """Of a whole series, by the names of `variables` without the step's."""
    rated = [trial for trial in trials if trial.ratings]
    path = Path.of([Ratings(**trial.ratings) for trial in trials if trial.ratings], scale)
    third = ceil(len(rated) / 3)
    return {
        **path.resting_place._asdict(),
        "settled": path.settled_from is not None,
        "first_complaint": round(fmean(path.complaints[:third]), 4),
        "last_complaint": round(fmean(path.complaints[-third:]), 4),
        "gap": round(fmean(trial.least_distance or 0 for trial in rated), 3),
        "collisions": sum(trial.outcome == Outcome.COLLIDED for trial in rated),
        "broken_off": sum(trial.state == Trial.State.BROKEN_OFF for trial in trials),
        "in_words": sum(not trial.frames for trial in rated),  # No picture was drawn.
    }
