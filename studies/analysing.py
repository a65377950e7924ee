"""What a dataset shows, as plain data: who was analysed, each measure, scale and comparison."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext

from foundation.messages import _
from studies.columns import Measure
from studies.datasets import Dataset, Gap, Status
from studies.definition.analysis import Comparison
from studies.engine.summaries import Item, Reliability, Summary, reliability, summarise
from studies.findings import Finding, find

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_BARS = 11
_ENDINGS = {
    Status.DECLINED: _("Did not consent"),
    Status.SCREENED_OUT: _("Screened out"),
    Status.OVER_QUOTA: _("Quota was full"),
    Status.WITHDRAWN: _("Withdrew"),
    Status.ACTIVE: _("Still taking part"),
    Status.DROPPED: _("Dropped out"),
    Status.COMPLETED: _("Answers deleted, as their time was up"),
}
_REASONS = {
    "excluded_failed_checks": _("Failed checks"),
    "excluded_too_fast": _("Too fast"),
    "excluded_by_rule": _("Left out by a rule of the study"),
}


@dataclass(frozen=True)
class Stage:
    label: str
    by_arm: Counter[str]
    """Those with no arm are under the empty name."""


@dataclass(frozen=True)
class Description:
    column: str
    measure: Measure
    answered: int
    declined: int
    summary: Summary | None
    by_arm: list[tuple[str, Summary]]
    counts: list[tuple[str, int]]


@dataclass(frozen=True)
class ScaleReport:
    column: str
    measure: Measure
    reliability: Reliability

    @property
    def items(self) -> list[tuple[str, Item]]:
        return [(self.measure.items[i][0], item) for i, item in enumerate(self.reliability.items)]

    @property
    def has_contrary_item(self) -> bool:
        """Often one that should have been listed as reversed."""
        return any((item.with_rest or 0) < 0 for item in self.reliability.items)


@dataclass(frozen=True)
class Analysis:
    flow: list[Stage]
    """All who started, then each reason for leaving people out, then those analysed."""
    descriptions: list[Description]
    scales: list[ScaleReport]
    planned: list[Finding]
    exploratory: list[Finding]


def analyse(dataset: Dataset, further: Sequence[Comparison] = ()) -> Analysis:
    """A comparison is planned only if it was in every version before its people answered."""
    rows = dataset.included()
    listed = dataset.design.comparisons
    planned = [
        c for c in listed if all(c in e.version.design.comparisons for e in dataset.editions)
    ]
    exploratory = [c for c in dict.fromkeys([*further, *listed]) if c not in planned]
    return Analysis(
        flow(dataset),
        [_describe(dataset, rows, column) for column in dataset.layout.measures],
        list(_scales(dataset, rows)),
        find(dataset, planned),
        find(dataset, exploratory, with_suggested=not listed),
    )


def flow(dataset: Dataset) -> list[Stage]:
    """Each person is under the first reason that applies, so the rows add up."""
    left = dataset.frame[["arm", "status", "excluded_incomplete", *_REASONS]].fillna({"arm": ""})
    stages = [Stage(_("Started"), Counter(left["arm"]))]
    tests = {
        label: left["excluded_incomplete"] & (left["status"] == status.value)
        for status, label in _ENDINGS.items()
    } | {label: left[flag] for flag, label in _REASONS.items()}
    for label, test in tests.items():
        applies = test.loc[left.index]
        if applies.any():
            stages.append(Stage(label, Counter(left["arm"][applies])))
            left = left[~applies]
    return [*stages, Stage(_("Analysed"), Counter(left["arm"]))]


def _describe(dataset: Dataset, rows: "DataFrame", column: str) -> Description:
    import numpy as np

    measure, given = dataset.layout.measures[column], rows[column].dropna()
    variable = measure.variable
    declined = int((dataset.gaps[column].loc[rows.index] == Gap.DECLINED).sum())
    summary, by_arm, counts = None, [], []
    if variable.is_numeric:
        numbers = rows[column].astype(float)
        summary = summarise(numbers)
        by_arm = [
            (label, summarise(numbers[rows["arm"].isin([arm])]))
            for arm, label in dataset.variables["arm"].levels.items()
        ]
    tally = given.value_counts().to_dict() if variable.kind != "text" else {}
    if variable.kind == "boolean":
        counts = [(gettext("No"), tally.get(False, 0)), (gettext("Yes"), tally.get(True, 0))]
    elif variable.kind == "category":
        labels = {value: value for value in tally} | {str(v): x for v, x in variable.levels.items()}
        order = dict.fromkeys([*map(str, variable.levels), *tally])
        counts = [(labels[value], tally.get(value, 0)) for value in order]
    elif tally:
        least = min(tally) if variable.least is None else variable.least
        most = max(tally) if variable.most is None else variable.most
        if variable.kind == "integer" and most - least < MOST_BARS:
            counts = [
                (f"{value} {variable.levels.get(value, '')}".strip(), tally.get(value, 0))
                for value in range(int(least), int(most) + 1)
            ]
        else:
            heights, edges = np.histogram(given.astype(float), min(8, len(tally)))
            counts = [
                (f"{edges[i]:.4g} – {edges[i + 1]:.4g}", int(h)) for i, h in enumerate(heights)
            ]
    return Description(column, measure, len(given), declined, summary, by_arm, counts)


def _scales(dataset: Dataset, rows: "DataFrame") -> Iterator[ScaleReport]:
    for column, measure in dataset.layout.measures.items():
        if not measure.scale or len(measure.items) < 2:
            continue
        # A score is the same in several versions only if its items are, so any of them will do.
        place = next(p for p in dataset.layout.places.values() if column in p.values())
        table = rows.loc[rows[column].notna(), [place[name] for name, _v in measure.items]]
        # Turning an item round also adds a constant, which no variance notices.
        signs = [-1 if item in measure.scale.reversed else 1 for item in measure.scale.items]
        yield ScaleReport(column, measure, reliability(table.astype(float).to_numpy() * signs))
