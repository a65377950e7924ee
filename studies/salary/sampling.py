"""From a study's answers to the sample that the salary analysis takes."""

from typing import TYPE_CHECKING, Any

from foundation.messages import InputError, _
from studies.datasets import Dataset
from studies.definition.design import Design, Page
from studies.steps.preferences import StatePreferences

if TYPE_CHECKING:
    from studies.engine.salary import Sample

FEWEST_PEOPLE = 4


def steps_in(design: Design) -> list[StatePreferences]:
    """A boss's curves are a worker's reversed, which means nothing without an order."""
    return [
        step
        for step in design.steps
        if isinstance(step, StatePreferences) and all(issue.ordered for issue in step.asked)
    ]


def applies_to(design: Design) -> bool:
    return bool(steps_in(design))


def numbers_in(design: Design) -> dict[str, str]:
    """Labels by column, of what could stand for caution or for standing."""
    scores = {name: score.variable.label for name, score in design.scores.items()}
    return scores | {
        name: column.variable.label
        for name, column in design.columns.items()
        if column.variable.is_numeric and column.page.step.kind == "questionnaire"
    }


def sample_of(dataset: Dataset, step: StatePreferences, caution: str, standing: str) -> "Sample":
    """Those who are not excluded, and who stated preferences under every condition."""
    import numpy as np

    from studies.engine.salary import Sample

    pages = [page for page in dataset.design.pages() if page.step.name == step.name]
    needed = {page.key: {page.column(n): n for n in step.stated_variables()} for page in pages}
    rows = dataset.included().dropna(subset=[c for columns in needed.values() for c in columns])
    if len(rows) < FEWEST_PEOPLE:
        raise InputError(
            _(
                "The report needs %(fewest)s people who stated their preferences and are not left "
                "out of the analysis. So far the count is %(count)s."
            ),
            fewest=FEWEST_PEOPLE,
            count=len(rows),
        )

    def numbers(column: str) -> Any:
        return (
            rows[column].to_numpy(float, na_value=np.nan) if column else np.full(len(rows), np.nan)
        )

    profiles = {}
    for page, label in zip(pages, _labels(pages), strict=True):
        names = needed[page.key]
        answers = rows[list(names)].to_numpy(float).tolist()
        stated = (step.stated_in(dict(zip(names.values(), row, strict=True))) for row in answers)
        profiles[label] = [person for person in stated if person]
    groups = {}
    for name, column in dataset.design.columns.items():
        if column.variable.kind == "category" and column.page.step.kind == "questionnaire":
            levels = column.variable.levels
            told_apart = f"{column.variable.label} ({name})"
            groups[told_apart] = [levels.get(answer, "") for answer in rows[name].fillna("")]
    issues = [issue.label for issue in step.asked]
    return Sample(issues, profiles, numbers(caution), numbers(standing), groups)


def _labels(pages: list[Page]) -> list[str]:
    conditions = [page.condition for page in pages if page.condition]
    labels = [condition.label or condition.name for condition in conditions]
    return (labels if len(set(labels)) == len(labels) else [c.name for c in conditions]) or [""]
