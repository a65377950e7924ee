"""The figures and charts of the team's page on crossings."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from statistics import fmean, median
from typing import Any

import numpy as np
from django.utils.translation import gettext, gettext_lazy

from deliberation.engine import opinions
from driving.engine.levels import Levels
from driving.engine.paths import Path, distance
from driving.engine.ratings import TERMS
from foundation.charts import lines
from studies.driving import lattice
from studies.driving.series import Series
from studies.engine.summaries import summarise

TERM_TITLES = {
    "speed": gettext_lazy("Speed"),
    "position": gettext_lazy("Position"),
    "steering": gettext_lazy("Steering"),
}
FEWEST_TO_CLUSTER = 10
MOST_CLUSTERS = 6
DISTINCT = 0.5
"""The silhouette from which clusters are called distinct. One even cloud gives about 0.3."""


@dataclass(frozen=True)
class Clusters:
    members: list[list[Series]]
    """Largest first."""
    silhouette: float

    @property
    def are_distinct(self) -> bool:
        return self.silhouette >= DISTINCT


def clusters(everyone: Sequence[Series]) -> Clusters | None:
    """None for too few people, or if they all went the same way."""
    if len(everyone) < FEWEST_TO_CLUSTER:
        return None
    from sklearn.metrics import silhouette_score

    places = np.array([one.path.later_mean for one in everyone])
    labels = opinions.clusters(places, 0, MOST_CLUSTERS)
    sample = np.random.default_rng(0).permutation(len(places))[: opinions.SAMPLE]
    if len(set(labels[sample])) < 2:
        return None
    members: list[list[Series]] = [[] for _ in range(labels.max() + 1)]
    for one, label in zip(everyone, labels, strict=True):
        members[label].append(one)
    return Clusters(members, float(silhouette_score(places[sample], labels[sample])))


def cluster_rows(found: Clusters, arms: Mapping[str, str]) -> list[dict[str, Any]]:
    rows = []
    for members in found.members:
        by_arm = Counter(one.rater.participant.arm for one in members)
        centre = map(fmean, zip(*(one.path.later_mean for one in members), strict=True))
        rows.append(
            {
                "people": len(members),
                "centre": [lattice.signed(level, 1) for level in centre],
                "by_arm": [by_arm[arm] for arm in arms],
            }
        )
    return rows


def overview(shown: Sequence[Series], arms: Mapping[str, str]) -> dict[str, Any]:
    paths = [one.path for one in shown]
    settled = [path.settled_from for path in paths if path.settled_from]
    (favourite, fans), *second = Counter(path.resting_place for path in paths).most_common(2)
    is_tied = any(count == fans for _place, count in second)
    return {
        "people": len(paths),
        "settled": len(settled),
        "settled_from": median(settled) if settled else None,
        "favourite": gettext("A tie") if is_tied else lattice.named(favourite),
        "fans": fans,
        "lattice": lattice.drawing(paths),
        "resting": lattice.resting_tables(paths),
        "charts": _charts(shown, arms),
    }


def own_chart(path: Path) -> lines.LineChart:
    met = path.settings[: len(path.ratings)]
    return lines.LineChart(
        gettext("The levels in each crossing"),
        lines.Axis(gettext("Crossing")),
        lines.Axis(gettext("Level"), lattice.signed, ticks=lattice.LEVELS),
        range(1, len(met) + 1),
        [lines.Series(str(TERM_TITLES[t]), [getattr(levels, t) for levels in met]) for t in TERMS],
        heading_level=3,
    )


def _charts(shown: Sequence[Series], arms: Mapping[str, str]) -> list[lines.LineChart]:
    by_arm = [
        (label, members)
        for arm, label in (arms or {"": gettext("Everyone")}).items()
        if (members := [one for one in shown if one.rater.participant.arm == arm])
    ]

    def by_term(term: str) -> list[tuple[str, list[Sequence[float]]]]:
        return grouped(lambda one: [getattr(levels, term) for levels in met(one)])

    def grouped(
        values: Callable[[Series], Sequence[float]],
    ) -> list[tuple[str, list[Sequence[float]]]]:
        return [(label, [values(one) for one in members]) for label, members in by_arm]

    def met(one: Series) -> Sequence[Levels]:
        return one.path.settings[: len(one.path.ratings)]

    def to_ideal(one: Series) -> list[int]:
        ideal = one.rater.ideal
        return [distance(levels, Levels(*ideal)) for levels in met(one)] if ideal else []

    level = lines.Axis(gettext("Mean level"), including=(-2, 2))
    charts = [_means(str(TERM_TITLES[term]), level, by_term(term)) for term in TERMS]
    complaint = lines.Axis(gettext("Mean, from 0 (none) to 3"), including=(0, 3))
    charts.append(_means(gettext("Complaint"), complaint, grouped(lambda o: o.path.complaints)))
    if any(one.rater.ideal for one in shown):
        steps = lines.Axis(gettext("Mean, in levels"), including=(0,))
        charts.append(_means(gettext("Distance to the bots’ ideals"), steps, grouped(to_ideal)))
    return charts


def _means(
    title: str, axis: lines.Axis, groups: Sequence[tuple[str, Sequence[Sequence[float]]]]
) -> lines.LineChart:
    """Each group has a row of values for each person, as long as that person got.

    The axis includes the least value that there can be, and the greatest if there is one.
    """
    low, high, *_more = *axis.including, inf
    longest = max((len(row) for _label, rows in groups for row in rows), default=0)
    series = []
    for label, rows in groups:
        found = [summarise([row[at] for row in rows if at < len(row)]) for at in range(longest)]
        ends = [s.interval and (max(s.interval[0], low), min(s.interval[1], high)) for s in found]
        series.append(lines.Series(label, [s.mean for s in found], ends))
    bands = gettext("Shaded bands are 95% confidence intervals, cut at the ends of the scale.")
    crossing = lines.Axis(gettext("Crossing"))
    return lines.LineChart(title, crossing, axis, range(1, longest + 1), series, bands, 3)
