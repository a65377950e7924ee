"""Figures and settings as the reader writes them."""

import shlex
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext

from foundation.parameters import Parameter, parameters_of
from lab.engine.model import Measure
from lab.engine.summary import Estimate
from lab.models import Run

NOTHING = "–"


def amount(measure: Measure, value: float, *, is_change: bool = False) -> str:
    """A change in a share is in percentage points, and so has no per cent sign."""
    scale, decimals = (100, 1) if measure.is_share else (1, measure.decimals)
    rounded = round(scale * value, decimals)
    digits = number_format(f"{abs(rounded):.{decimals}f}", force_grouping=True)
    sign = "−" if rounded < 0 else "+" if rounded and is_change else ""
    return sign + digits + ("%" if measure.is_share and not is_change else "")


def mean(measure: Measure, found: Estimate | None, *, is_change: bool = False) -> str:
    return amount(measure, found["mean"], is_change=is_change) if found else NOTHING


def ends(found: Estimate | None) -> tuple[float, float] | None:
    if found is None or found["low"] is None or found["high"] is None:
        return None
    return found["low"], found["high"]


def interval(measure: Measure, found: Estimate | None, *, is_change: bool = False) -> str:
    """Empty if there is none, or if it is too narrow to show."""
    if (both := ends(found)) is None:
        return ""
    low, high = (amount(measure, end, is_change=is_change) for end in both)
    return "" if low == high else gettext("%(low)s to %(high)s") % {"low": low, "high": high}


def value(parameter: Parameter, chosen: Any) -> str:
    if parameter.choices:
        return gettext(parameter.choices[chosen])
    if parameter.kind is bool:
        return gettext("Yes") if chosen else gettext("No")
    return number_format(format(Decimal(str(chosen)).normalize(), "f"), force_grouping=True)


def case_name(run: Run, values: Mapping[str, Any], *, without: str = "") -> str:
    """Its swept values. A lone choice speaks for itself; the rest need their setting's name."""
    parameters = parameters_of(run.model.settings)
    choices = [name for name, _values in run.sweeps if parameters[name].choices]
    return "; ".join(
        value(parameters[name], values[name])
        if choices == [name]
        else labelled(parameters[name], [values[name]])
        for name, _values in run.sweeps
        if name != without
    )


def settings(run: Run, case_values: Mapping[str, Any] | None = None) -> list[tuple[str, str]]:
    """Every one, as a label and its value or values."""
    listed = _listed(run) | {name: [one] for name, one in (case_values or {}).items()}
    return [
        *(
            (gettext(parameter.label), _values(parameter, listed[name]))
            for name, parameter in parameters_of(run.model.settings).items()
        ),
        (gettext("Repeats"), str(run.repeats)),
        (gettext("Seed"), str(run.seed)),
    ]


def in_brief(run: Run, case_values: Mapping[str, Any] | None = None) -> list[str]:
    """The main settings and any that were changed, without those that vary or had no effect."""
    experiment = run.experiment()
    left_out = experiment.unused() | experiment.sweeps.keys()
    if case_values:
        left_out |= set(run.model.unused(experiment.settings_of(case_values)))
    return [
        labelled(parameter, [chosen])
        for name, parameter in parameters_of(run.model.settings).items()
        if name not in left_out
        if (chosen := experiment.settings[name]) != parameter.default or not parameter.advanced
    ]


def facts(run: Run, most: int = 3) -> list[str]:
    """What tells it from other runs in a list."""
    listed = _listed(run)
    unusual: list[str] = []
    for name, parameter in parameters_of(run.model.settings).items():
        if len(listed[name]) > 1:
            unusual.insert(
                0, gettext("Varied: %(setting)s") % {"setting": gettext(parameter.label)}
            )
        elif listed[name] != [parameter.default]:
            unusual.append(labelled(parameter, listed[name]))
    repeats = ngettext("%(n)s repeat", "%(n)s repeats", run.repeats) % {"n": run.repeats}
    return [source(run), *unusual[:most], *([repeats] if run.repeats > 1 else [])]


def source(run: Run) -> str:
    return gettext("Made-up tables") if run.on_example else gettext("Your own tables")


def command(run: Run) -> str:
    """Gives the same figures, with the run's tables in a folder called “tables”."""
    words = ["cmas", "lab", "run", run.model_name, "--set", "data=tables"]
    listed = _listed(run)
    for name, parameter in parameters_of(run.model.settings).items():
        if len(listed[name]) == 1 and listed[name] != [parameter.default]:
            words += ["--set", f"{name}={typed(listed[name])}"]
    for name, values in run.sweeps:
        words += ["--sweep", f"{name}={typed(values)}"]
    return shlex.join([*words, "--repeats", str(run.repeats), "--seed", str(run.seed)])


def typed(values: Sequence[Any]) -> str:
    """As a form or the command takes them."""
    return ", ".join(str(one).lower() for one in values)


def _listed(run: Run) -> dict[str, list[Any]]:
    usual = {name: each.default for name, each in parameters_of(run.model.settings).items()}
    return {name: [one] for name, one in (usual | run.settings).items()} | dict(run.sweeps)


def _values(parameter: Parameter, values: Sequence[Any]) -> str:
    return "; ".join(value(parameter, one) for one in values)


def labelled(parameter: Parameter, values: Sequence[Any]) -> str:
    return f"{gettext(parameter.label)}: {_values(parameter, values)}"
