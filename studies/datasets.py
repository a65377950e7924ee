"""A study's answers as one table, with the reason for every gap and every exclusion."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import batched
from typing import TYPE_CHECKING, Any

from django.db.models import Count

from studies.columns import FLAGS, Layout, lay_out, order_column, own_variables
from studies.definition import scales
from studies.definition.design import Design
from studies.definition.variables import DECLINED, Value, Values, Variable
from studies.models import Mode, PageRecord, Participant, Study, Version

if TYPE_CHECKING:
    from pandas import DataFrame

Status = Participant.Status
ONLY_COUNTED = (Status.DECLINED, Status.WITHDRAWN)
_UNFINISHED = (Status.ACTIVE, Status.DROPPED)
_TYPES = {"integer": "Int64", "number": "float64", "boolean": "boolean"}


class Gap(IntEnum):
    NONE = 0
    DECLINED = 1
    LEFT_EMPTY = 2
    TIMED_OUT = 3
    NOT_SHOWN = 4
    NOT_REACHED = 5
    TOO_FEW_ITEMS = 6
    NOT_IN_VERSION = 7
    NOT_KEPT = 8


@dataclass(frozen=True)
class Edition:
    """A version that has participants."""

    name: str
    version: Version
    people: int


@dataclass(frozen=True)
class Dataset:
    study: Study
    mode: str
    editions: list[Edition]
    design: Design
    """Of the newest of those versions."""
    layout: Layout
    variables: dict[str, Variable]
    """By column of the frame."""
    frame: "DataFrame"
    """A row for each participant, indexed by their `pk`."""
    gaps: "DataFrame"
    """A `Gap` for each answer and score in the frame."""

    def included(self) -> "DataFrame":
        return self.frame[~self.frame["excluded"]]


def editions(study: Study, mode: str) -> list[Edition]:
    """Oldest first. Copies of the draft, which bots go through, are named draft1, draft2…"""
    people = study.participants.filter(mode=mode).order_by()
    counts = dict(people.values_list("version").annotate(Count("pk")))
    found, drafts = [], 0
    for version in study.versions.filter(pk__in=counts):
        drafts += version.number is None
        found.append(Edition(str(version.number or f"draft{drafts}"), version, counts[version.pk]))
    return found


def alike(choice: list[Edition]) -> list[Edition]:
    """The newest version, and those in which people saw just the same."""

    def seen(edition: Edition) -> object:
        design = edition.version.design
        arms = [(arm.name, arm.values) for arm in design.arms]
        return design.steps, arms, design.within, design.scales

    def read_alike(edition: Edition) -> bool:
        """A language that was only added changes nothing for those who came before."""
        newest = choice[-1].version.design.words.in_use()
        earlier = edition.version.design.words.in_use()
        return all(newest.get(language) == texts for language, texts in earlier.items())

    return [e for e in choice if seen(e) == seen(choice[-1]) and read_alike(e)]


def load(study: Study, mode: str, versions: Collection[Version] | None = None) -> Dataset:
    """Every participant of one mode, in all versions unless some are named."""
    import numpy as np
    import pandas as pd

    chosen = [e for e in editions(study, mode) if versions is None or e.version in versions]
    designs = [(edition.name, edition.version.design) for edition in chosen]
    if not designs:
        live = study.live_version()
        designs = [(str(live.number), live.design) if live else ("draft1", Design(**study.draft))]
    layout = lay_out(designs)
    variables = own_variables(
        designs,
        mode={mode: str(Mode(mode).label)},
        status={status.value: str(status.label) for status in Status},
    ) | {column: measure.variable for column, measure in layout.measures.items()}
    readers = {e.version.pk: _Reader(e, layout.places[e.name]) for e in chosen}

    people = list(study.participants.filter(mode=mode, version__in=readers))
    cells: dict[str, list[Any]] = {name: [] for name in variables}
    gaps = np.empty((len(people), len(layout.measures)), np.int8)
    for line, (person, pages) in enumerate(_with_pages(people)):
        row, missing = readers[person.version_id].read(person, pages)
        for name, column in cells.items():
            column.append(row.get(name))
        gaps[line] = [missing.get(name, Gap.NOT_IN_VERSION) for name in layout.measures]

    index = pd.Index([person.pk for person in people])
    frame = pd.DataFrame(
        {
            name: pd.Series(cells.pop(name), index, _TYPES.get(variable.kind, "string"))
            for name, variable in variables.items()
        }
    )
    for edition in chosen:
        _flag_the_hasty(frame, edition)
    frame["excluded"] = frame[list(FLAGS)].any(axis=1)
    gap_table = pd.DataFrame(gaps, index, list(layout.measures))
    return Dataset(study, mode, chosen, designs[-1][1], layout, variables, frame, gap_table)


type _Pages = dict[str, tuple[Values, bool, bool, str]]
"""By key: the answers, whether the page is finished, whether its time ran out, and its language."""


def _with_pages(people: list[Participant]) -> Iterator[tuple[Participant, _Pages]]:
    for batch in batched(people, 500):
        pages: dict[int, _Pages] = {person.pk: {} for person in batch}
        for person, page, values, done_at, timed_out, language in PageRecord.objects.filter(
            participant__in=list(pages)
        ).values_list("participant", "page", "values", "done_at", "timed_out", "language"):
            pages[person][page] = values, done_at is not None, timed_out, language
        yield from ((person, pages[person.pk]) for person in batch)


class _Reader:
    """Makes the rows of one version."""

    def __init__(self, edition: Edition, places: dict[str, str]) -> None:
        self.name, self.design, self.places = edition.name, edition.version.design, places
        self.recorded_on = {
            page.key: [page.column(variable.name) for variable in page.step.variables()]
            for page in self.design.pages()
        }
        self.checks = [
            page.column(f"{page.step.name}_passed")
            for page in self.design.pages()
            if page.step.is_check
        ]
        self.arms = {arm.name: arm.values for arm in self.design.arms}

    def read(self, person: Participant, pages: _Pages) -> tuple[dict[str, Value], dict[str, Gap]]:
        rules = self.design.exclusions
        tolerated = person.status in _UNFINISHED and not rules.incomplete
        row: dict[str, Value] = dict.fromkeys(FLAGS, False)
        row |= {
            "participant": person.key,
            "mode": person.mode,
            "version": self.name,
            "status": person.status,
            "arm": person.arm or None,
            "excluded_incomplete": person.status != Status.COMPLETED and not tolerated,
        }
        has_expired = not pages and person.status not in _UNFINISHED
        if person.status in ONLY_COUNTED or has_expired:
            row["excluded_incomplete"] = True
            return row, dict.fromkeys(self.places.values(), Gap.NOT_KEPT)

        row["started_at"] = f"{person.started_at:%Y-%m-%dT%H:%M:%SZ}"
        row["page_language"] = " ".join(dict.fromkeys(page[3] for page in pages.values())) or None
        if person.ended_at:
            row["ended_at"] = f"{person.ended_at:%Y-%m-%dT%H:%M:%SZ}"
            row["seconds"] = round((person.ended_at - person.started_at).total_seconds(), 1)
        row |= {order_column(factor): " ".join(order) for factor, order in person.orders.items()}

        values, why = self._answers(person, pages)
        values |= scales.scores(self.design, values)
        failed = sum(values.get(check) is False for check in self.checks)
        row["excluded_failed_checks"] = 0 < rules.failed_checks <= failed
        if rules.any_of:
            known = values | self.arms.get(person.arm, {}) | {"arm": row["arm"]}
            row["excluded_by_rule"] = any(rule.holds(known) for rule in rules.any_of)

        gaps = {}
        for name, column in self.places.items():
            value = values.get(name)
            if value is None:
                gaps[column] = why.get(name, Gap.TOO_FEW_ITEMS)
            elif value == DECLINED:
                gaps[column] = Gap.DECLINED
            elif value == "":
                gaps[column] = Gap.LEFT_EMPTY
            else:
                row[column], gaps[column] = value, Gap.NONE
        return row, gaps

    def _answers(
        self, person: Participant, pages: _Pages
    ) -> tuple[dict[str, Value], dict[str, Gap]]:
        """What they answered, and for each other column why not."""
        values: dict[str, Value] = {}
        why = dict.fromkeys(self.design.columns, Gap.NOT_SHOWN)
        way = [page.key for page in self.design.pages(person.arm or None, person.orders)]
        furthest = max((place for place, key in enumerate(way) if key in pages), default=-1)
        for place, key in enumerate(way):
            given, is_done, timed_out, _language = pages.get(key, ({}, False, False, ""))
            columns = self.recorded_on[key]
            if is_done:
                values |= given
                if timed_out:
                    why |= dict.fromkeys(columns, Gap.TIMED_OUT)
                else:
                    why |= dict.fromkeys(given, Gap.LEFT_EMPTY)
            elif place >= furthest and person.status != Status.COMPLETED:
                why |= dict.fromkeys(columns, Gap.NOT_REACHED)
        return values, why


def _flag_the_hasty(frame: "DataFrame", edition: Edition) -> None:
    """Against their own arm's median, since arms can differ in length."""
    rules = edition.version.design.exclusions
    done = frame[(frame["version"] == edition.name) & (frame["status"] == Status.COMPLETED.value)]
    seconds = done["seconds"]
    usual = seconds.groupby(done["arm"].fillna("")).transform("median")
    least = (usual * rules.under_percent / 100).clip(lower=rules.under_seconds)
    frame.loc[done.index, "excluded_too_fast"] = (seconds < least) & (least > 0)
