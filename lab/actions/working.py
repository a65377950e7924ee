"""A run's job. It shows nothing until it has everything, so it is safe to run again."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from importlib.metadata import version
from typing import BinaryIO

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from foundation.jobs.actions import Progress
from foundation.jobs.simulations import while_wanted
from foundation.tables.writing import Cell, write_csv
from lab.actions import keeping
from lab.engine import experiment as experiments
from lab.engine.data import read_data
from lab.engine.model import Outcome, Sheet
from lab.models import Case, Run

# The estimate is refused above half of this. The rest allows for a slow server.
MOST_MINUTES = 2 * experiments.MOST_MINUTES
MOST_SHEET_BYTES = 500_000_000
"""Once a run's cases have written this much, later ones keep no tables to download."""
SECONDS_BETWEEN_LOOKS = 0.5
ROWS_BETWEEN_LOOKS = 10_000


def wanted(pk: int) -> QuerySet[Run]:
    """Empty once the run has finished, or has been stopped or deleted."""
    return Run.objects.filter(pk=pk, finished_at=None, job__isnull=False)


def work(progress: Progress, pk: int) -> None:
    if (run := wanted(pk).first()) is None:
        return
    if not run.stored("data").exists():
        example = run.model.example()
        with transaction.atomic():
            if not wanted(pk).exists():
                return
            keeping.store_tables(run, example)
            keeping.keep_for_good(run)
    experiment, data = run.experiment(), read_data(run.model, run.files())
    with while_wanted(
        wanted(pk), progress, minutes=MOST_MINUTES, pause=SECONDS_BETWEEN_LOOKS
    ) as carry_on:
        keeper = _Keeper(run, carry_on)
        summaries = experiments.run(experiment, data, keeper.progress, keeper.keep)
        for case, values, summary in zip(keeper.cases, experiment.cases(), summaries, strict=True):
            case.values, case.summary = values, summary
        made = {"finished_at": timezone.now(), "digests": data.digests, "version": version("cmas")}
        with transaction.atomic():
            if wanted(pk).update(**made):
                Case.objects.bulk_create(keeper.cases)
                keeping.keep_for_good(run)


class _Keeper:
    """Writes each case's sheets to the disk a row at a time, and can be stopped while it does."""

    def __init__(self, run: Run, carry_on: Progress) -> None:
        self.cases: list[Case] = []
        self._run, self._carry_on = run, carry_on
        self._reached, self._bytes = (0, 1), 0

    def progress(self, done: int, total: int) -> None:
        self._reached = done, total
        self._carry_on(done, total)

    def keep(self, number: int, outcome: Outcome) -> None:
        run = self._run
        case = Case(run=run, number=number, detail_text=json.dumps(outcome.detail))
        self.cases.append(case)
        if self._bytes >= MOST_SHEET_BYTES:
            case.lacks_sheets = bool(outcome.sheets)
            return
        for name, sheet in outcome.sheets.items():
            label, write = run.label("case", number, name), partial(self._write, sheet)
            self._bytes += keeping.store(run.organisation, label, f"{name}.csv", write).size

    def _write(self, sheet: Sheet, file: BinaryIO) -> None:
        write_csv(file, sheet.header, self._watched(sheet.rows()))

    def _watched(self, rows: Iterable[Sequence[Cell]]) -> Iterator[Sequence[Cell]]:
        for count, row in enumerate(rows, 1):
            if count % ROWS_BETWEEN_LOOKS == 0:
                self._carry_on(*self._reached)
            yield row
