"""Settings declared once, on a frozen dataclass, for a form, a command and their checks."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any


@dataclass(frozen=True)
class Parameter:
    label: str
    help: str
    default: Any
    """Its type is the parameter's: bool, int, float or, with `choices`, str."""
    least: float = 0
    most: float = 0
    choices: Mapping[str, str] = field(default_factory=dict)
    """The label of each value."""
    advanced: bool = False
    """A form folds it away."""


def number(
    default: float, least: float, most: float, label: str, help: str = "", *, advanced: bool = False
) -> Any:
    """A whole number if `default` is an int."""
    return _declare(Parameter(label, help, default, least, most, advanced=advanced))


def choice(
    default: str, choices: Mapping[str, str], label: str, help: str = "", *, advanced: bool = False
) -> Any:
    return _declare(Parameter(label, help, default, choices=choices, advanced=advanced))


def switch(default: bool, label: str, help: str = "", *, advanced: bool = False) -> Any:
    return _declare(Parameter(label, help, default, advanced=advanced))


def _declare(parameter: Parameter) -> Any:
    return field(default=parameter.default, metadata={"parameter": parameter})


def parameters_of(settings: Any) -> dict[str, Parameter]:
    """In the order in which the dataclass declares them."""
    return {f.name: f.metadata["parameter"] for f in fields(settings) if "parameter" in f.metadata}
