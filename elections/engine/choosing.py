"""Which method counts a file: its own, or the one asked for."""

from dataclasses import dataclass, replace
from fractions import Fraction

from elections.engine.method import Method
from elections.engine.rules import BUDGET_RULES
from elections.engine.source import ElectionFile
from foundation.messages import InputError, Message, _

DEFAULT_RULE = "mes"


@dataclass(frozen=True)
class Wishes:
    """What was asked for. Whatever is left out comes from the file."""

    rule: str | None = None
    seats: int | None = None
    budget: Fraction | None = None
    threshold: int | None = None
    completion: str | None = None
    stop_early: bool = False
    step: Fraction | None = None
    comparison: bool = False
    dearer_first: bool = False
    seed: str | None = None


def choose_method(file: ElectionFile, wishes: Wishes) -> tuple[Method, Message | None]:
    """The method, with a note where its rule is not one that the file or the wishes name.

    A rule that is asked for counts alone, without the file's thresholds and limits.
    """
    note = None
    if wishes.rule:
        method = Method(wishes.rule)
    elif file.method:
        method, note = file.method, file.method_note
    else:
        method = Method(DEFAULT_RULE)
        note = Message(_("The file names no rule, so Equal Shares was used."))

    method = _with_size(method, file, wishes)
    for_shares = wishes.completion or wishes.stop_early or wishes.step or wishes.comparison
    if for_shares and method.rule != "mes":
        raise InputError(
            _("Completions and their options belong to Equal Shares, but the rule is “%(rule)s”."),
            rule=method.rule,
        )
    ties = (file.method or method).ties
    if wishes.seed is not None:
        ties = replace(ties, seed=wishes.seed, drawn=())
    return replace(
        method,
        threshold=method.threshold if wishes.threshold is None else wishes.threshold,
        completion=wishes.completion or method.completion,
        stop_early=wishes.stop_early or method.stop_early,
        step=method.step if wishes.step is None else wishes.step,
        comparison=wishes.comparison or method.comparison,
        ties=replace(ties, dearer_first=wishes.dearer_first or ties.dearer_first),
    ), note


def _with_size(method: Method, file: ElectionFile, wishes: Wishes) -> Method:
    if wishes.seats is not None and wishes.budget is not None:
        raise InputError(_("Give a number of seats or a budget, not both."))
    seats = file.seats if wishes.seats is None else wishes.seats
    budget = file.budget if wishes.budget is None else wishes.budget
    if seats is not None and wishes.budget is None:
        if wishes.rule or method.for_seats:
            return replace(method, seats=seats)
        # A budget's own rule, turned to seats: costs and their limits no longer mean anything.
        rule = "av" if method.rule == "greedy" else method.rule
        return Method(rule, seats=seats, threshold=method.threshold, withdrawn=method.withdrawn)
    if budget is None:
        raise InputError(_("The file does not say how many seats there are. Add --seats."))
    if method.rule not in BUDGET_RULES:
        raise InputError(
            _("“%(rule)s” is not a rule for budgets. Add --seats, or choose from: %(rules)s."),
            rule=method.rule,
            rules=", ".join(BUDGET_RULES),
        )
    return replace(method, seats=None, budget=budget)
