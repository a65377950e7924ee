"""Two crowds side by side: a drill, the figures and the trees."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext

from elections.formatting import number, percent
from explanations.engine.policies.trees import Tree, disagreements
from explanations.policies.presenting import difference_rows, drawn_branches, speaker
from lab.evacuation.engine.explaining import choices_of
from lab.evacuation.engine.model import MEASURES
from lab.evacuation.engine.senses import AHEAD, BACK, DISCRETISER, WAIT
from lab.evacuation.engine.settings import MIX_LABELS

TONES = {AHEAD: "go", BACK: "stop", WAIT: "stop"}
TABLE_ROWS = 12

type Detail = Mapping[str, Any]


def context(request: HttpRequest, detail: Detail) -> dict[str, Any]:
    crowds, say = detail["crowds"], speaker(DISCRETISER)
    trees = [Tree.from_data(crowd["tree"]) for crowd in crowds]
    choices = [choices_of(crowd["policy"], dict(crowd["views"])) for crowd in crowds]
    films = [crowd["film"] for crowd in crowds]
    last_step = max(len(film["inside"]) for film in films) - 1
    names = [gettext(MIX_LABELS[crowd["mix"]]) for crowd in crowds]
    same_mix = crowds[0]["mix"] == crowds[1]["mix"]
    if same_mix:
        names[1] = gettext("%(mix)s, learned again") % {"mix": names[1]}
    found = disagreements(DISCRETISER, trees[0], trees[1], choices)
    return {
        "plan": _plan(detail["room"]),
        "crowds": [
            {
                "name": name,
                "rewards": {part: number(size) for part, size in crowd["rewards"].items()},
                "fidelity": percent(crowd["figures"]["fidelity"]),
                "tree": drawn_branches(DISCRETISER, tree, seen, TONES),
                "still": _still(crowd["film"]),
            }
            for name, crowd, tree, seen in zip(names, crowds, trees, choices, strict=True)
        ],
        "same_mix": same_mix,
        "side_by_side": _side_by_side(crowds),
        "films": films,
        "last_step": last_step,
        "time_limit": number(detail["time_limit"]),
        "film_is_cut": last_step < detail["time_limit"] and any(f["inside"][-1] for f in films),
        "timeline": _timeline(films, last_step),
        "differences": difference_rows(say, found),
        "different": say.share(round(sum(one.share for one in found), 9)),
    }


def _side_by_side(crowds: Sequence[Detail]) -> list[tuple[str, list[str]]]:
    rows = []
    for key, measure in MEASURES.items():
        if key in crowds[0]["figures"]:
            values = [crowd["figures"][key] for crowd in crowds]
            places = None if isinstance(values[0], int) else measure.decimals
            shown = [percent(one) if measure.is_share else number(one, places) for one in values]
            rows.append((gettext(measure.label), shown))
    return rows


def _plan(room: Detail) -> dict[str, str]:
    """Whole numbers are the middles of squares."""
    columns, rows = room["columns"], room["rows"]
    return {
        "box": f"-0.75 -0.75 {columns + 0.5} {rows + 0.5}",
        "floor": f"M-.5 -.5h{columns}v{rows}h-{columns}z",
        **{part: _squares(room[part]) for part in ("walls", "pillars", "exits")},
    }


def _squares(places: Iterable[Sequence[int]]) -> str:
    return "".join(f"M{x - 0.5} {y - 0.5}h1v1h-1z" for x, y in places)


def _still(film: Detail) -> dict[str, Any]:
    tracks = film["tracks"]
    spots = {
        tuple(tracks[person][step])
        for step, people in enumerate(film["collided"])
        for person in people
    }
    return {
        "tracks": [" ".join(f"{x},{y}" for x, y in track) for track in tracks],
        "starts": [(str(x), str(y)) for (x, y), *_later in tracks],
        "crosses": "".join(f"M{x} {y}m-.25-.25l.5.5m0-.5l-.5.5" for x, y in sorted(spots)),
        "steps": number(len(film["inside"]) - 1),
        "inside": number(film["inside"][-1]),
        "collisions": number(sum(map(len, film["collided"]))),
    }


def _timeline(films: Sequence[Detail], last_step: int) -> list[list[str]]:
    """For some steps: the people inside and the collisions so far, in each room."""
    columns = [
        column
        for film in films
        for column in (film["inside"], list(accumulate(map(len, film["collided"]))))
    ]
    steps = sorted({last_step * row // TABLE_ROWS for row in range(TABLE_ROWS + 1)})
    return [
        [number(step), *(number(column[min(step, len(column) - 1)]) for column in columns)]
        for step in steps
    ]
