"""The tables of an export, each given a row at a time. Their words are the same in any language."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import batched
from typing import TYPE_CHECKING

from studies.columns import TIMES, Measure
from studies.datasets import ONLY_COUNTED, Dataset, Gap
from studies.definition.variables import Value, Variable
from studies.models import PageRecord

if TYPE_CHECKING:
    from pandas import DataFrame

type Rows = Iterator[Sequence[Value]]

GAPS = {
    Gap.DECLINED: "Chose “prefer not to say”",
    Gap.LEFT_EMPTY: "Saw the question and left it empty",
    Gap.TIMED_OUT: "The page’s time ran out",
    Gap.NOT_SHOWN: "Not shown, because of the arm or an earlier answer",
    Gap.NOT_REACHED: "Stopped before finishing the page",
    Gap.TOO_FEW_ITEMS: "Too few of the scale’s items were answered",
}


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    variables: Mapping[str, Variable]
    size: int
    rows: Callable[[], Rows]
    key: Sequence[str]
    times: Sequence[str] = ()


def wide(dataset: Dataset) -> Table:
    return Table(
        "participants",
        "One row for each participant",
        dataset.variables,
        len(dataset.frame),
        lambda: _plain(dataset.frame),
        ["participant"],
        TIMES,
    )


def long(dataset: Dataset) -> Table:
    who = ["participant", "mode", "arm", "excluded"]
    reasons: dict[int, str] = {gap: gap.name.lower() for gap in GAPS}
    measures = dataset.layout.measures
    asked = [
        (name, m.variable.name, m.condition or None, m.variable.is_numeric)
        for name, m in measures.items()
    ]

    def rows() -> Rows:
        people, answers = _plain(dataset.frame[who]), _plain(dataset.frame[list(measures)])
        for person, values, gaps in zip(people, answers, dataset.gaps.to_numpy(), strict=True):
            for (name, item, condition, is_numeric), value, gap in zip(
                asked, values, gaps.tolist(), strict=True
            ):
                if gap in reasons:
                    yield *person, name, item, condition, None, None, reasons[gap]
                elif gap:
                    continue
                elif is_numeric:
                    number = int(value) if isinstance(value, bool) else value
                    yield *person, name, item, condition, number, None, None
                else:
                    yield *person, name, item, condition, None, value, None

    variables = {name: dataset.variables[name] for name in who} | by_name(
        Variable("variable", "The column in participants.csv, and the row in the codebook", "text"),
        Variable("item", "The variable without its condition", "text"),
        Variable("condition", "The within-subject condition", "text"),
        Variable("value", "The answer, if it is a number; yes is 1 and no is 0", "number"),
        Variable("text", "The answer, if it is a category or text", "text"),
        Variable(
            "missing", "Why there is no answer", "category", {reasons[g]: GAPS[g] for g in GAPS}
        ),
    )
    size = int(dataset.gaps.isin([Gap.NONE, *GAPS]).to_numpy().sum())
    title = "One row for each participant and answer or score"
    return Table("answers", title, variables, size, rows, ["participant", "variable"])


def page_times(dataset: Dataset) -> Table:
    kept = dataset.frame[~dataset.frame["status"].isin([status.value for status in ONLY_COUNTED])]
    keys = kept["participant"].to_dict()
    # Read at once, so that the count is that of the rows while people are still answering.
    found: list[Sequence[Value]] = []
    places = dict.fromkeys(keys, 0)
    for batch in batched(keys, 500):
        records = PageRecord.objects.filter(participant__in=batch).order_by("participant", "pk")
        for person, page, shown, done, timed_out, language in records.values_list(
            "participant", "page", "shown_at", "done_at", "timed_out", "language"
        ):
            places[person] += 1
            seconds = round((done - shown).total_seconds(), 1) if done else None
            found.append(
                (keys[person], dataset.mode, page, places[person], seconds, timed_out, language)
            )
    variables = by_name(
        dataset.variables["participant"],
        dataset.variables["mode"],
        Variable("page", "The step, and its condition if it is repeated", "text"),
        Variable("position", "1 for the first page that they saw", "integer"),
        Variable("seconds", "Seconds on the page; empty if they did not finish it", "number"),
        Variable("timed_out", "Whether the page’s time ran out", "boolean"),
        Variable("page_language", "The language in which the page was last shown", "text"),
    )
    title = "One row for each participant and page"
    return Table("pages", title, variables, len(found), found.__iter__, ["participant", "page"])


def codebook(dataset: Dataset) -> Table:
    used = {version: set(place.values()) for version, place in dataset.layout.places.items()}

    def rows() -> Rows:
        for name, variable in dataset.variables.items():
            measure = dataset.layout.measures.get(name, Measure(variable))
            yield (
                name,
                variable.label or name,
                "datetime" if name in TIMES else variable.kind,
                explain_values(variable),
                variable.least,
                variable.most,
                variable.note,
                measure.step,
                measure.condition,
                " ".join(version for version in reversed(used) if name in used[version]),
            )

    variables = by_name(
        Variable("variable", "The column in participants.csv", "text"),
        Variable("label", "The question, or what is recorded", "text"),
        Variable("type", "The kind of value", "text"),
        Variable("values", "What each stored value means", "text"),
        Variable("least", "The least possible value", "number"),
        Variable("most", "The greatest possible value", "number"),
        Variable("note", "The unit, which way is more, or how a score is worked out", "text"),
        Variable("step", "The step that records it", "text"),
        Variable("condition", "The within-subject condition", "text"),
        Variable("versions", "The versions that record it in just this way", "text"),
    )
    title = "One row for each column of participants.csv"
    return Table("codebook", title, variables, len(dataset.variables), rows, ["variable"])


def explain_values(variable: Variable) -> str:
    if variable.kind == "boolean":
        return "0 = no; 1 = yes"
    return "; ".join(f"{value} = {label}" for value, label in variable.levels.items())


def by_name(*variables: Variable) -> dict[str, Variable]:
    return {variable.name: variable for variable in variables}


def _plain(frame: "DataFrame") -> Rows:
    """Python's own values, with None for a gap."""
    for start in range(0, len(frame), 1000):
        part = frame.iloc[start : start + 1000]
        columns: Iterable[list[Value]] = (
            column.to_numpy(object, na_value=None).tolist() for _name, column in part.items()
        )
        yield from zip(*columns, strict=True) if len(frame.columns) else [()] * len(part)
