"""Comparisons run on a dataset, each family corrected for the number of its tests."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING

from django.utils.translation import gettext

from foundation.messages import Message, _
from studies.comparing import TIME, Names
from studies.datasets import Dataset
from studies.definition.analysis import Comparison
from studies.definition.variables import column_name
from studies.engine.differences import Difference, holm, independent, paired
from studies.engine.summaries import Summary, summarise

if TYPE_CHECKING:
    from pandas import DataFrame, Series

ALPHA = 0.05
MOST_GROUPS_IN_PAIRS = 8
"""With more, each group is compared with the first alone."""


@dataclass(frozen=True)
class Contrast:
    first: str
    second: str
    result: Difference
    p_holm: float | None = None
    rank_p_holm: float | None = None

    @property
    def is_clear(self) -> bool:
        return self.p_holm is not None and self.p_holm < ALPHA


@dataclass(frozen=True)
class Finding:
    comparison: Comparison
    outcome_label: str = ""
    groups: Sequence[tuple[str, Summary]] = ()
    contrasts: Sequence[Contrast] = ()
    problem: Message | None = None


def find(
    dataset: Dataset, comparisons: Sequence[Comparison], with_suggested: bool = False
) -> list[Finding]:
    names = Names(dataset.design)
    if with_suggested:
        comparisons = [*comparisons, *names.suggest()]
    # The newest version's columns, under the names that its comparisons use.
    places = next(iter(dataset.layout.places.values()))
    rows = dataset.included()[["version", "arm", *places.values()]]
    rows.columns = ["__version", "arm", *places]
    findings = [_run(names, rows, comparison) for comparison in dict.fromkeys(comparisons)]
    results = [contrast.result for finding in findings for contrast in finding.contrasts]
    by_means = iter(holm([r.means.p if r.means else None for r in results]))
    by_ranks = iter(holm([r.ranks.p if r.ranks else None for r in results]))
    return [
        replace(
            finding,
            contrasts=[
                replace(contrast, p_holm=next(by_means), rank_p_holm=next(by_ranks))
                for contrast in finding.contrasts
            ],
        )
        for finding in findings
    ]


def _run(names: Names, rows: "DataFrame", comparison: Comparison) -> Finding:
    if problem := names.problem(comparison):
        return Finding(comparison, comparison.outcome, problem=problem)

    def measured(name: str, condition: str = "") -> "Series":
        """A repeated measure with no condition named is each person's mean over all of them."""
        columns = names.numbers.get(column_name(name, condition)) or names.numbers[name]
        return rows[columns].astype(float).mean(axis=1, skipna=False)

    def outcome(condition: str = "") -> "Series":
        later = measured(comparison.outcome, condition)
        return later - measured(comparison.before, condition) if comparison.before else later

    between, labels = comparison.between, names.groups(comparison.between)
    is_over_time = between == TIME and bool(comparison.before)
    if is_over_time:
        labels = {comparison.before: gettext("Before"), comparison.outcome: gettext("After")}
        samples = {name: measured(name) for name in labels}
    elif between in names.factors:
        samples = {condition: outcome(condition) for condition in labels}
    else:
        group, values = rows[between].astype("string"), outcome()
        samples = {level: values[group.isin([level])] for level in labels}

    is_paired = is_over_time or between in names.factors
    if is_paired:  # The same people in every group, so that the means shown are those tested.
        is_whole = sum(sample.isna() for sample in samples.values()) == 0
        samples = {level: sample[is_whole] for level, sample in samples.items()}
    if comparison.cluster:
        rooms = [rows["__version"], rows[comparison.cluster]]
        samples = {
            level: sample.groupby(rooms).mean().dropna() for level, sample in samples.items()
        }
        clusters = [key for sample in samples.values() for key in sample.index]
        if not is_paired and len(set(clusters)) < len(clusters):
            mixed = _("People who belong together by “%(name)s” are in different groups.")
            problem = Message(mixed, {"name": comparison.cluster})
            return Finding(comparison, comparison.outcome, problem=problem)

    pairs = list(combinations(samples, 2))
    if not is_over_time and (comparison.against or len(samples) > MOST_GROUPS_IN_PAIRS):
        base = comparison.against or next(iter(samples))
        pairs = [(base, level) for level in samples if level != base]
    test = paired if is_paired else independent
    return Finding(
        comparison,
        names.label(comparison.outcome),
        [(labels[level], summarise(sample)) for level, sample in samples.items()],
        [Contrast(labels[a], labels[b], test(samples[a], samples[b])) for a, b in pairs],
    )
