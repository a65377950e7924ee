"""The further tables of a study with crossings: its trials, their trajectories and a codebook."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import batched
from statistics import median
from typing import Any

from django.db.models.functions import Length

from driving.engine import street
from driving.engine.levels import HIGHEST, LOWEST, Levels
from driving.engine.ratings import POINTS, TERMS, Ratings, next_levels
from driving.models import Trial
from studies.datasets import Dataset
from studies.definition.variables import Value, Variable
from studies.driving.measures import LEVEL_NOTE
from studies.exporting.tables import Rows, Table, by_name, explain_values
from studies.models import Mode
from studies.steps.driving import pages_in

_AT_ONCE = 200
_WHICH = (
    Variable("page", "The step, and its condition if it is repeated", "text"),
    Variable("attempt", "1 for their first trial on the page, counting any broken off", "integer"),
)
_KEY = ("participant", "page", "attempt")
_ENDS = {
    "speed": "-3 is much too slow and 3 much too fast",
    "position": "-3 is hung back and 3 pressed on",
    "steering": "-3 is much too stiff and 3 much too jerky",
}
_WAYS = {
    "walk": "Walked",
    "watch": "Only watched, or read about it if there are no frames",
    "text": "In words, without the picture",
}
_STATES = {
    "started": "Under way, or left without a word",
    "finished": "Played to the end",
    "broken_off": "Broken off; a repeat has the same crossing number",
}
_OUTCOMES = {
    "arrived": "The car got to the end of the street",
    "collided": "The car touched the pedestrian",
    "timed_out": "The time ran out",
}
_SCALES = {"just_right": "Two named ends", "bad_good": "From very bad to very good"}


def _category(name: str, label: str, levels: dict[str, str]) -> Variable:
    return Variable(name, label, "category", dict(levels.items()))


def _levels(ending: str, label: str) -> Iterator[Variable]:
    for term in TERMS:
        yield Variable(f"{term}_{ending}", label % term, "integer", {}, LOWEST, HIGHEST, LEVEL_NOTE)


def _rating(term: str) -> Variable:
    note = f"On just_right, {_ENDS[term]}. On bad_good, -3 is very bad and 3 very good."
    label = f"Their rating of {term}"
    return Variable(f"{term}_rating", label, "integer", {}, min(POINTS), max(POINTS), note)


_OF_A_TRIAL = (
    Variable("crossing", "Which crossing of the series, from 1", "integer"),
    _category("way", "How they took part", _WAYS),
    _category("state", "How far the trial got", _STATES),
    *_levels("level", "The car’s %s level"),
    Variable("seed", "Sets the start, and the walker of a watched crossing", "integer"),
    Variable("policies", "The fingerprint of the set of policies that drove", "text"),
    _category("outcome", "How a finished trial ended", _OUTCOMES),
    Variable("seconds", "Length of the crossing on the street’s clock", "number"),
    Variable("least_distance", "From the pedestrian to the car’s body", "number", note="Metres."),
    _category("scale", "The rating scale", _SCALES),
    *map(_rating, TERMS),
    *(
        Variable(
            f"{term}_ms",
            f"Milliseconds from showing the questions to their last answer on {term}",
            "integer",
            note="By their browser’s clock. Empty without JavaScript.",
        )
        for term in TERMS
    ),
    Variable("rating_seconds", "From the crossing’s end to its ratings, at the server", "number"),
    *_levels("next", "The %s level that the ratings chose"),
    Variable("median_frame_ms", "Median time between two pictures", "number"),
    Variable("longest_frame_ms", "Longest time between two pictures", "number"),
    Variable("frame_ms", "Every time between two pictures, parted by spaces", "text"),
)
_OF_A_MOMENT = (
    Variable("tick", f"0 at the start; {street.TICKS_PER_SECOND} make a second", "integer"),
    Variable("car_x", "The car’s middle, along the street", "number", note="Metres."),
    Variable("car_y", "The car’s middle, from the pedestrian’s kerb", "number", note="Metres."),
    Variable(
        "car_heading", "0 is along the street; more is to its right", "number", note="Degrees."
    ),
    Variable("car_speed", "The car’s speed", "number", note="Metres a second."),
    Variable("walker_x", "The pedestrian, along the street", "number", note="Metres."),
    Variable("walker_y", "The pedestrian, from their kerb", "number", note="Metres."),
    Variable(
        "walk",
        "The pedestrian’s move that led here; empty at the start",
        "integer",
        {code: f"x {x:+}, y {y:+}" for code, (x, y) in enumerate(street.WALKS)},
    ),
)


@dataclass(frozen=True)
class _Entry:
    """A trial as it stood when the export began, so that counts hold while people still play."""

    key: tuple[str, str, int]
    about: Sequence[Value]
    trial: dict[str, Any]

    @property
    def ticks(self) -> int:
        return int(self.trial["ticks"])


def tables(dataset: Dataset) -> list[Table]:
    """Trials and trajectories. None for a study that never had a crossing step."""
    if not any(map(pages_in, [dataset.design, *(e.version.design for e in dataset.editions)])):
        return []
    entries = list(_entries(dataset))
    moved = [entry for entry in entries if entry.ticks]
    which = [dataset.variables["participant"], *_WHICH, dataset.variables["mode"]]
    about = [dataset.variables[name] for name in ("arm", "excluded")]
    is_simulated = dataset.mode == Mode.SIMULATED
    ideals = _levels("ideal", "The bot’s hidden ideal for %s") if is_simulated else ()

    def trials() -> Rows:
        for entry, (frames,) in _with(entries, "frames"):
            row = _trial_row(entry.trial, frames if entry.ticks else [], is_simulated)
            yield *entry.key, dataset.mode, *entry.about, *row

    def moments() -> Rows:
        for entry, (track, walks) in _with(moved, "track", "walks"):
            for tick, (place, walk) in enumerate(zip(track, [None, *map(int, walks)], strict=True)):
                yield *entry.key, dataset.mode, tick, *place, walk

    return [
        Table(
            "trials",
            "One row for each crossing that was begun",
            by_name(*which, *about, *_OF_A_TRIAL, *ideals),
            len(entries),
            trials,
            _KEY,
        ),
        Table(
            "trajectories",
            "One row for each tick of each crossing",
            by_name(*which, *_OF_A_MOMENT),
            sum(entry.ticks + 1 for entry in moved),
            moments,
            (*_KEY, "tick"),
        ),
    ]


def codebook(described: Sequence[Table]) -> Table:
    rows: list[Sequence[Value]] = [
        (table.name, name, v.label, v.kind, explain_values(v), v.least, v.most, v.note)
        for table in described
        for name, v in table.variables.items()
    ]
    variables = by_name(
        Variable("table", "The file", "text"),
        Variable("variable", "The column in it", "text"),
        Variable("label", "What is recorded", "text"),
        Variable("type", "The kind of value", "text"),
        Variable("values", "What each stored value means", "text"),
        Variable("least", "The least possible value", "number"),
        Variable("most", "The greatest possible value", "number"),
        Variable("note", "The unit, or which way is more", "text"),
    )
    title = "One row for each column of trials.csv and trajectories.csv"
    return Table(
        "trials_codebook", title, variables, len(rows), rows.__iter__, ["table", "variable"]
    )


def _entries(dataset: Dataset) -> Iterator[_Entry]:
    frame = dataset.frame[["participant", "arm", "excluded"]].fillna({"arm": ""})
    people = {pk: (key, arm or None, bool(out)) for pk, key, arm, out in frame.itertuples()}
    light = [f.attname for f in Trial._meta.fields if f.name not in ("track", "frames", "walks")]
    person, page = "drive__rater__participant", "drive__rater__page"
    attempts: Counter[int] = Counter()
    for batch in batched(people, 500):
        found = Trial.objects.filter(drive__rater__participant__in=batch)
        for trial in found.order_by(person, "pk").values(
            *light, person, page, "drive__scale", "drive__rater__ideal", ticks=Length("walks")
        ):
            attempts[trial["drive_id"]] += 1
            key, *about = people[trial[person]]
            yield _Entry((key, trial[page], attempts[trial["drive_id"]]), about, trial)


def _with(entries: Sequence[_Entry], *heavy: str) -> Iterator[tuple[_Entry, Sequence[Any]]]:
    """A trial that has gone was withdrawn, and the export will start again."""
    for batch in batched(entries, _AT_ONCE):
        wanted = Trial.objects.filter(pk__in=[entry.trial["id"] for entry in batch])
        found = {pk: values for pk, *values in wanted.values_list("pk", *heavy)}
        yield from ((e, found[e.trial["id"]]) for e in batch if e.trial["id"] in found)


def _trial_row(trial: dict[str, Any], frames: Sequence[int], is_simulated: bool) -> Iterator[Value]:
    levels = Levels(*(trial[f"{term}_level"] for term in TERMS))
    ratings = Ratings(**trial["ratings"]) if trial["ratings"] else None
    scale, nothing = trial["drive__scale"], (None,) * len(TERMS)
    yield from (trial["number"], trial["mode"], trial["state"], *levels)
    yield from (trial["seed"], trial["fingerprint"])
    yield trial["outcome"] if trial["outcome"] in _OUTCOMES else None
    yield trial["ticks"] / street.TICKS_PER_SECOND or None
    yield from (trial["least_distance"], scale, *(ratings or nothing))
    yield from map(trial["answer_ms"].get, TERMS)
    # A bot's export must not depend on the clock.
    yield None if is_simulated else _seconds(trial["ended_at"], trial["rated_at"])
    yield from next_levels(levels, ratings, scale) if ratings else nothing
    yield from (median(frames), max(frames), " ".join(map(str, frames))) if frames else [None] * 3
    if is_simulated:
        yield from trial["drive__rater__ideal"] or nothing


def _seconds(start: datetime | None, end: datetime | None) -> float | None:
    return round((end - start).total_seconds(), 1) if start and end else None
