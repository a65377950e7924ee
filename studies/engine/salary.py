"""The analysis of Hale, Kim and Gratch, “Fairness in Elicitation, Mediation, & Negotiation”.

A worker is one observation, however many bosses they meet. Findings hold no row of a person.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from negotiation.engine.scenario import Preferences
from studies.engine.associations import (
    Correlation,
    Floats,
    adjusted_r_squared,
    components,
    correlate,
    normality,
)
from studies.engine.differences import MeanTest, holm, independent
from studies.engine.job_offers import Offers, Tally, Terms, offers
from studies.engine.summaries import Summary, summarise

SMALLEST_GROUP = 5
_CELLS = 10

type Cloud = list[tuple[float, float, int]]
"""People gathered on a grid: the mean place and the number of those in each cell."""


@dataclass(frozen=True)
class Sample:
    """Every sequence has the same people in the same order. NaN or "" is a missing answer."""

    issues: Sequence[str]
    profiles: Mapping[str, Sequence[Preferences]]
    """By condition."""
    caution: Floats
    standing: Floats
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By question."""


@dataclass
class Contrast:
    """Welch's test of the second group minus the first."""

    measure: str
    issue: str
    condition: str
    first: Summary
    second: Summary
    normality: tuple[float | None, float | None]
    test: MeanTest | None
    corrected: float | None = None


@dataclass
class Link:
    measure: str
    issue: str
    condition: str
    test: Correlation
    corrected: float | None = None


@dataclass(frozen=True)
class GroupPair:
    question: str
    first: str
    second: str
    contrasts: list[Contrast]


@dataclass(frozen=True)
class IssueFindings:
    issue: str
    weight: Summary
    toughness: Summary
    nash: Summary
    negotiated: Summary
    explained: dict[str, float | None]
    """Adjusted R² of the Nash level on `weight`, `toughness` and `both`."""
    agreement: Correlation
    """Between a worker's Nash and negotiated levels."""
    outcomes: Cloud
    toughness_by_caution: Cloud
    curves: dict[str, list[float]]
    """The mean curve of `all`, the `cautious` and the `bold`."""


@dataclass(frozen=True)
class ConditionFindings:
    condition: str
    tally: Tally
    issues: list[IssueFindings]


@dataclass(frozen=True)
class Dimension:
    share: float
    loadings: tuple[float, ...]
    """For each condition, each issue but the first."""
    standing: Link
    cloud: Cloud


@dataclass(frozen=True)
class Findings:
    people: int
    conditions: list[ConditionFindings]
    median_caution: float | None
    gaps: list[Contrast]
    """The cautious minus the bold."""
    caution: list[Link]
    groups: list[GroupPair]
    dimensions: list[Dimension]


def analyse(
    sample: Sample, terms: Terms, progress: Callable[[int, int], None] = lambda done, total: None
) -> Findings:
    found: dict[str, Offers] = {}
    for condition, people in sample.profiles.items():
        progress(len(found), len(sample.profiles))
        found[condition] = offers(people, terms)

    def columns(*measures: str) -> list[tuple[str, str, str, Floats]]:
        return [
            (measure, issue, condition, getattr(tables, measure)[:, place])
            for place, issue in enumerate(sample.issues)
            for condition, tables in found.items()
            for measure in measures
        ]

    median = summarise(sample.caution).median
    middle = np.nan if median is None else median
    halves = {"bold": sample.caution < middle, "cautious": sample.caution > middle}
    links = [
        Link(measure, issue, condition, correlate(sample.caution, values))
        for measure, issue, condition, values in columns("weights", "toughness", "nash")
    ]
    traits = [("caution", "", "", sample.caution), ("standing", "", "", sample.standing)]
    return Findings(
        people=len(sample.caution),
        conditions=[
            ConditionFindings(name, tables.tally, list(_issues(sample, name, tables, halves)))
            for name, tables in found.items()
        ],
        median_caution=median,
        gaps=[
            gap
            for measure in ("nash", "straight", "negotiated")
            for gap in _contrasts(columns(measure), *halves.values())
        ],
        caution=_corrected(links),
        groups=list(_groups(sample, traits + columns("nash"))),
        dimensions=_dimensions(sample, found),
    )


type _Mask = np.typing.NDArray[np.bool_]
type _Columns = Sequence[tuple[str, str, str, Floats]]


def _issues(
    sample: Sample, condition: str, tables: Offers, halves: Mapping[str, _Mask]
) -> Iterator[IssueFindings]:
    for place, issue in enumerate(sample.issues):
        weight, toughness, nash, negotiated = (
            table[:, place]
            for table in (tables.weights, tables.toughness, tables.nash, tables.negotiated)
        )
        curves = np.array([person.curves[place] for person in sample.profiles[condition]], float)
        curves /= curves.max(axis=1, keepdims=True)
        parts = {"all": curves} | {name: curves[half] for name, half in halves.items()}
        yield IssueFindings(
            issue,
            summarise(weight),
            summarise(toughness),
            summarise(nash),
            summarise(negotiated),
            explained={
                "weight": adjusted_r_squared(nash, weight),
                "toughness": adjusted_r_squared(nash, toughness),
                "both": adjusted_r_squared(nash, weight, toughness),
            },
            agreement=correlate(nash, negotiated),
            outcomes=gather(nash, negotiated),
            toughness_by_caution=gather(sample.caution, toughness),
            curves={name: part.mean(axis=0).tolist() for name, part in parts.items() if len(part)},
        )


def _contrasts(columns: _Columns, first: _Mask, second: _Mask) -> list[Contrast]:
    contrasts = []
    for measure, issue, condition, values in columns:
        a, b = values[first], values[second]
        summaries = summarise(a), summarise(b)
        if all(summary.n >= SMALLEST_GROUP for summary in summaries):
            shapes, test = (normality(a), normality(b)), independent(a, b).means
            contrasts.append(Contrast(measure, issue, condition, *summaries, shapes, test))
    return _corrected(contrasts)


def _groups(sample: Sample, columns: _Columns) -> Iterator[GroupPair]:
    """Each group against the largest of its question."""
    for question, answers in sample.groups.items():
        names = [name for name, _size in Counter(filter(None, answers)).most_common()]
        given = np.array(answers)
        pairs = [
            GroupPair(question, names[0], name, contrasts)
            for name in names[1:]
            if (contrasts := _contrasts(columns, given == names[0], given == name))
        ]
        _corrected([contrast for pair in pairs for contrast in pair.contrasts])
        yield from pairs


def _dimensions(sample: Sample, found: Mapping[str, Offers]) -> list[Dimension]:
    """The first issue is left out, since the other weights settle its own."""
    weights = np.hstack([tables.weights[:, 1:] for tables in found.values()])
    dimensions = [
        Dimension(
            part.share,
            part.loadings,
            Link("standing", "", "", correlate(sample.standing, part.scores)),
            gather(sample.standing, part.scores),
        )
        for part in components(weights)
    ]
    _corrected([dimension.standing for dimension in dimensions])
    return dimensions


def _corrected[T: (Contrast, Link)](family: list[T]) -> list[T]:
    p_values = holm([member.test.p if member.test else None for member in family])
    for member, p in zip(family, p_values, strict=True):
        member.corrected = p
    return family


def gather(x: Floats, y: Floats) -> Cloud:
    points = np.column_stack([x, y])
    points = points[~np.isnan(points).any(axis=1)]
    if not len(points):
        return []
    spans = np.maximum(np.ptp(points, axis=0), 1e-9)
    cells = np.rint((points - points.min(axis=0)) / spans * _CELLS) @ [_CELLS + 1, 1]
    members = (points[cells == cell] for cell in np.unique(cells))
    return [(float(m[:, 0].mean()), float(m[:, 1].mean()), len(m)) for m in members]
