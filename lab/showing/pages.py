"""What the pages of a case, a sweep and a comparison say."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

from django.utils.translation import gettext

from foundation.jobs.simulations import key_of
from foundation.messages import InputError, _
from lab.engine.model import Measure
from lab.engine.summary import Estimate, measures_shown
from lab.models import Case, Run
from lab.showing import charts, words
from lab.showing.charts import Entry

MOST_COMPARED = charts.MOST_LINES
HEADLINES = 4


def of_run(run: Run, cases: Sequence[Case], shown: Case | None = None) -> dict[str, Any]:
    """What is at the head and the foot of each of its pages."""
    tables = list(run.stored("data"))
    return {
        "run": run,
        "model": run.model,
        "settings": words.settings(run, shown.values if shown else None),
        "in_brief": words.in_brief(run, shown.values if shown else None),
        "notes": [note.render(gettext) for note in run.experiment().notes()],
        "command": words.command(run),
        "tables": tables,
        "unread": [file.name for file in tables if cases and file.name not in run.digests],
        "has_courses": any(case.summary["courses"] for case in cases),
    }


def of_case(case: Case) -> dict[str, Any]:
    run = case.run
    figures = [
        {
            "label": gettext(measure.label),
            "help": measure.help and gettext(measure.help),
            "mean": words.mean(measure, found),
            "interval": words.interval(measure, found),
            "is_constant": found["margin"] == 0,
            "count": found["count"] if found["count"] < run.repeats else None,
        }
        for key, measure in run.model.measures.items()
        if (found := case.summary["figures"].get(key))
    ]
    return {
        "case": case.number,
        "case_name": words.case_name(run, case.values),
        "figures": figures[:HEADLINES],
        "more_figures": figures[HEADLINES:],
        "plots": charts.of_case(case),
        "sheets": list(run.stored("case", case.number)),
        "lacks_sheets": case.lacks_sheets,
    }


def of_sweep(cases: Sequence[Case], asked: str) -> dict[str, Any]:
    entries = [Entry(case) for case in cases]
    context = _side_by_side(entries, asked)
    if key := context.get("figure"):
        measure = context["measure"]
        context["changes"] = [
            (entry, _cell(measure, entry.figure(key)), _change(measure, entry.case, key))
            for entry in entries
        ]
    return context


def of_comparison(runs: Sequence[Run], asked: str) -> dict[str, Any]:
    """The runs come with their cases. Raises InputError for those that cannot be compared."""
    if not 2 <= len(runs) <= MOST_COMPARED:
        raise InputError(_("Tick from 2 to %(most)s finished runs to compare."), most=MOST_COMPARED)
    if len({run.model_name for run in runs}) > 1:
        raise InputError(_("Those runs answer different questions. Tick runs of one model."))
    lettered = list(zip(ascii_uppercase, runs, strict=False))
    entries = [
        Entry(case, f"{letter} ({run.title})" if run.title else letter)
        for letter, run in lettered
        for case in run.cases.all()
    ]
    columns = [[*words.settings(run), *_origin(run)] for run in runs]
    differing = [
        (row[0][0], list(zip(ascii_uppercase, (text for _label, text in row), strict=False)))
        for row in zip(*columns, strict=True)
        if len(set(row)) > 1
    ]
    parts = {"model": runs[0].model, "runs": lettered, "differing": differing}
    return parts | _side_by_side(entries, asked)


def _origin(run: Run) -> list[tuple[str, str]]:
    mark = key_of(sorted(run.digests.values()))[:6]
    tables = gettext("%(source)s, fingerprint %(mark)s") % {
        "source": words.source(run),
        "mark": mark,
    }
    return [(gettext("Tables"), tables), (gettext("Version of CMAS"), run.version)]


def _side_by_side(entries: Sequence[Entry], asked: str) -> dict[str, Any]:
    model = entries[0].case.run.model
    keys = measures_shown(model, [entry.case.summary for entry in entries])
    measures = {key: model.measures[key] for key in keys}
    drawn = charts.spread(entries)
    context: dict[str, Any] = {
        "measures": measures,
        "rows": [
            (entry, [(one.label, _cell(one, entry.figure(key))) for key, one in measures.items()])
            for entry in entries
        ],
        "courses": charts.of_courses(drawn),
        "cases_drawn": len(drawn),
        "has_intervals": any(entry.case.run.repeats > 1 for entry in entries),
    }
    if keys:
        key = asked if asked in keys else keys[0]
        context |= {"figure": key, "measure": measures[key]}
        context["chart"] = charts.of_figure(entries, key)
    return context


def _cell(measure: Measure, found: Estimate | None, *, is_change: bool = False) -> dict[str, Any]:
    return {
        "mean": words.mean(measure, found, is_change=is_change),
        "interval": words.interval(measure, found, is_change=is_change),
    }


def _change(measure: Measure, case: Case, key: str) -> dict[str, Any]:
    found = case.summary["differences"].get(key)
    low, high = words.ends(found) or (0, 0)
    could_be_chance = low < high and low <= 0 <= high
    return _cell(measure, found, is_change=True) | {"could_be_chance": could_be_chance}
