"""The flags that say how to count, shared by every command that counts."""

import functools
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

from typer import BadParameter, Option

from foundation.messages import InputError
from foundation.terminal import refusing_bad_input

if TYPE_CHECKING:
    from fractions import Fraction

    from elections.engine.choosing import Wishes


def _checked_seconds(seconds: float) -> float:
    if not seconds >= 0:  # typer's own bound would let NaN through.
        raise BadParameter("Give a number of seconds, 0 or more.")
    return seconds


TimeLimit = Annotated[
    float, Option(callback=_checked_seconds, metavar="SECONDS", help="Give up after this long.")
]


def _wishes(
    rule: Annotated[
        str | None,
        Option(
            help="Seats: av, pav, seq-pav, cc, mes, phragmen. Budgets: greedy, mes, phragmen. "
            "By default the file's own rule, with its thresholds and limits."
        ),
    ] = None,
    seats: Annotated[int | None, Option(metavar="K", help="Fill this many seats.")] = None,
    budget: Annotated[str | None, Option(metavar="AMOUNT", help="Not the file's budget.")] = None,
    threshold: Annotated[int | None, Option(min=0, help="Fewest votes that can win.")] = None,
    completion: Annotated[
        str | None,
        Option(help="For mes: none, add1, add1u (usual for budgets), phragmen (usual for seats)."),
    ] = None,
    stop_early: Annotated[
        bool, Option("--stop-early", help="Stop raising shares once nothing else fits.")
    ] = False,
    step: Annotated[str | None, Option(metavar="AMOUNT", help="Raise shares by this.")] = None,
    comparison: Annotated[
        bool, Option("--comparison", help="Use greedy's result if more voters gain by it.")
    ] = False,
    dearer_first: Annotated[
        bool, Option("--dearer-first", help="Give a tie to the dearer project.")
    ] = False,
    seed: Annotated[str | None, Option(metavar="N", help="Seed of the lot for ties.")] = None,
) -> "Wishes":
    from elections.engine.choosing import Wishes

    return Wishes(
        rule=rule and rule.lower(),
        seats=seats,
        budget=_amount("--budget", budget),
        threshold=threshold,
        completion=completion and completion.lower(),
        stop_early=stop_early,
        step=_amount("--step", step),
        comparison=comparison,
        dearer_first=dearer_first,
        seed=_seed(seed),
    )


def _seed(text: str | None) -> str | None:
    from foundation.tables.text import storable

    try:
        return text and storable(text)
    except InputError:
        raise InputError("--seed must be text in the UTF-8 encoding.") from None


def _amount(flag: str, text: str | None) -> "Fraction | None":
    from foundation.tables.money import read_amounts

    try:
        return None if text is None else read_amounts([(1, text)])[0]
    except InputError as error:
        raise InputError("%(flag)s: %(cause)s", flag=flag, cause=error.cause) from None


def with_count_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Show a command's `wishes` parameter to typer as the flags above."""
    flags = inspect.signature(_wishes).parameters

    @functools.wraps(command)
    def wrapper(**given: Any) -> None:
        with refusing_bad_input():
            wishes = _wishes(**{name: given.pop(name) for name in flags})
        command(wishes=wishes, **given)

    parameters = [
        parameter
        for own in inspect.signature(command).parameters.values()
        for parameter in (flags.values() if own.name == "wishes" else [own])
    ]
    vars(wrapper)["__signature__"] = inspect.Signature(parameters)
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper
