"""The lab's models and results, for a person at a terminal."""

from collections.abc import Iterable, Mapping, Sequence
from textwrap import fill
from typing import Any

from foundation.parameters import Parameter, parameters_of
from foundation.terminal import plain_console, printable
from lab.engine.experiment import Experiment
from lab.engine.model import Measure, Model
from lab.engine.summary import Estimate, Summary, measures_shown


def models(listed: Iterable[Model[Any, Any]]) -> None:
    _table("", ["Model", "Question"], [[each.name, each.question] for each in listed])
    print("`cmas lab show NAME` describes one, and `cmas lab run NAME` runs it.")


def model(shown: Model[Any, Any]) -> None:
    print(f"{shown.title}. {shown.question}\n")
    print("Parameters (--set, --sweep)\n")
    for name, each in parameters_of(shown.settings).items():
        for text, indent in (
            (f"{name}={_spelt(each.default)}  ({_allowed(each)})", " "),
            (_explained(each), "    "),
        ):
            print(fill(text, 79, initial_indent=indent, subsequent_indent="    "))
    print()
    _table("Tables (--set data=DIR)", ["Name", "Columns"], shown.tables.items())
    measures = [[name, _explained(each)] for name, each in shown.measures.items()]
    _table("Results", ["Name", "Meaning"], measures)
    presets = [[name, each.title] for name, each in shown.presets.items()]
    _table("Presets (--preset)", ["Name", "Experiment"], presets)


def results(experiment: Experiment, summaries: Sequence[Summary], folder: str | None) -> None:
    tried, repeats = experiment.model, experiment.repeats
    source = "the made-up example" if folder is None else printable(folder)
    print(f"{tried.title}, on {source}. Seed {experiment.seed}.")
    changed = {
        name: experiment.settings[name]
        for name, parameter in parameters_of(tried.settings).items()
        if name not in experiment.sweeps and experiment.settings[name] != parameter.default
    }
    if changed:
        print(f"With {_listed(changed)}.")
    print()
    measures = {key: tried.measures[key] for key in measures_shown(tried, summaries)}
    if experiment.sweeps:
        for key, measure in measures.items():
            _compare(experiment, summaries, key, measure)
    else:
        figures = summaries[0]["figures"]
        rows = [[m.label, _figure(figures[key], m, repeats)] for key, m in measures.items()]
        _table("", ["Measure", "Result"], rows, figures=1)
    if repeats > 1:
        print(f"Means of {repeats} repeats, ± a 95% interval.")
    else:
        print("One repeat, so chance may play a part. --repeats 10 gives intervals.")


def _compare(
    experiment: Experiment, summaries: Sequence[Summary], key: str, measure: Measure
) -> None:
    rows = [
        [
            *map(_spelt, case.values()),
            _figure(summary["figures"][key], measure, experiment.repeats),
            _figure(summary["differences"].get(key), measure, experiment.repeats, is_change=True),
        ]
        for case, summary in zip(experiment.cases(), summaries, strict=True)
    ]
    change = "Points from the first" if measure.is_share else "Change from the first"
    _table(measure.label, [*experiment.sweeps, "Result", change], rows, figures=2)


def _figure(found: Estimate | None, measure: Measure, repeats: int, is_change: bool = False) -> str:
    if found is None:
        return "–"
    scale, decimals = (100, 1) if measure.is_share else (1, measure.decimals)
    text = f"{found['mean'] * scale:{'+' if is_change else ''}z,.{decimals}f}"
    text += "%" if measure.is_share and not is_change else ""
    if found["margin"] is not None:
        text += f" ± {found['margin'] * scale:,.{decimals}f}"
    return text if found["count"] == repeats else f"{text} (of {found['count']})"


def _spelt(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _listed(values: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={_spelt(value)}" for name, value in values.items())


def _allowed(parameter: Parameter) -> str:
    if parameter.kind is bool:
        return "true, false"
    return ", ".join(parameter.choices) or f"{parameter.least} to {parameter.most}"


def _explained(about: Parameter | Measure) -> str:
    return f"{about.label}. {about.help}" if about.help else about.label


def _table(
    title: str, headings: Sequence[str], rows: Iterable[Sequence[str]], figures: int = 0
) -> None:
    """The last `figures` columns are set to the right."""
    from rich import box
    from rich.table import Column, Table

    words = len(headings) - figures
    columns = (
        Column(heading, justify="left" if place < words else "right", overflow="fold")
        for place, heading in enumerate(headings)
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    if title:
        print(title)
    plain_console().print(table)
