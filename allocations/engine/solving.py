"""The best plan, and the best that also meets a wish. Nothing is claimed that was not proved."""

import math
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NoReturn, Self

from allocations.engine.model import Aim, Chosen, Found, Goal, Row, Rule, Variable
from allocations.engine.problem import Problem
from allocations.engine.sheets import Json, plain_number
from foundation.messages import InputError, _

if TYPE_CHECKING:
    from scipy.optimize import LinearConstraint

    from allocations.engine.highs import Program

DEFAULT_SECONDS = 60.0
CLASH_SECONDS = 2.0
"""Naming a clash gets this long even when the limit is used up."""
MOST_LINKS = 6_500
"""Past this, HiGHS uses up any time limit and adds nothing to the kind's own search."""
LARGEST_WEIGHED = 10**8
RULES_NAMED = 20


@dataclass(frozen=True)
class Plan:
    chosen: Chosen
    value: Fraction
    bound: Fraction
    """No plan has a better value than this."""
    proved: bool

    @property
    def gap(self) -> Fraction:
        """How far from the best it may be, as a share of the larger of value and bound."""
        return abs(self.bound - self.value) / (max(abs(self.bound), abs(self.value)) or 1)

    def to_json(self) -> Json:
        return {
            "chosen": sorted(map(list, self.chosen)),
            "value": plain_number(self.value),
            "bound": plain_number(self.bound),
            "proved": self.proved,
        }

    @classmethod
    def from_json(cls, data: Json) -> Self:
        chosen = frozenset(map(tuple, data["chosen"]))
        return cls(chosen, Fraction(data["value"]), Fraction(data["bound"]), data["proved"])


@dataclass(frozen=True)
class Revision:
    plan: Plan
    """Its bound holds for every plan that meets the wish, however many changes that takes."""
    changes: int
    first_proved: bool
    """No plan that meets the wish does better on the first aim."""
    second_proved: bool
    """And none that does as well on the first does better on the second."""


class NoSolution(InputError):
    """Proved: no plan meets all of `clash`. If irreducible, some plan meets any fewer of them."""

    def __init__(self, clash: Sequence[Rule], irreducible: bool) -> None:
        super().__init__(_("No plan is possible, because these cannot all hold:"))
        self.clash, self.irreducible = tuple(clash), irreducible

    def render(self, translate: Callable[[str], str] = str) -> str:
        parts = [rule.wording.render(translate) for rule in self.clash[:RULES_NAMED]]
        if (more := len(self.clash) - RULES_NAMED) > 0:
            parts.append(translate(_("Further rules: %(number)s.")) % {"number": more})
        return " ".join([super().render(translate), *parts])


class OutOfTime(InputError):
    def __init__(self) -> None:
        super().__init__(_("No plan was found in the time allowed. There may still be one."))


def solve(problem: Problem, limit: float = DEFAULT_SECONDS, extra: Sequence[Rule] = ()) -> Plan:
    """The best plan that `limit` seconds find."""
    attempt = _Attempt(problem, extra, limit)
    quality = attempt.quality
    found = attempt.search(Goal(quality.gains, attempt.rules))
    if found.exact and found.chosen is not None:
        return attempt.plan(found.chosen, quality.of(found.chosen))
    return attempt.plan(*attempt.best(quality, found.chosen, attempt.deadline))


def revise(
    problem: Problem,
    before: Chosen,
    extra: Sequence[Rule],
    aim: Aim,
    limit: float = DEFAULT_SECONDS,
) -> Revision:
    """Meet `extra` too: best on `aim` and then, among those, best on the other aim."""
    attempt = _Attempt(problem, extra, limit)
    quality, likeness = attempt.quality, attempt.likeness(before)
    if aim == "quality":
        first, second = quality, likeness
        goal = Goal(quality.gains, attempt.rules, before, len(before) + 1, 1)
    else:
        first, second = likeness, quality
        goal = Goal(
            quality.gains, attempt.rules, before, 1, sum(map(abs, quality.gains.values())) + 1
        )
    found = attempt.search(goal)
    if found.exact and found.chosen is not None:
        chosen = found.chosen
        first_bound, second_bound = first.of(chosen), second.of(chosen)
    elif aim == "quality" and (both := attempt.weighed(likeness, found.chosen)):
        chosen, first_bound, second_bound = both
    else:
        now = time.monotonic()
        chosen, first_bound = attempt.best(
            first, found.chosen, now + (attempt.deadline - now) * 0.7
        )
        chosen, second_bound = attempt.best(second, chosen, attempt.deadline, held=first)
    first_proved = first.of(chosen) == first_bound
    return Revision(
        attempt.plan(chosen, first_bound if aim == "quality" else quality.ceiling),
        problem.changes(before, chosen),
        first_proved,
        first_proved and second.of(chosen) == second_bound,
    )


def assess(problem: Problem, chosen: Chosen, bound: Fraction) -> Plan:
    """A plan from elsewhere, such as an adopted alternative, under a bound already proved."""
    if broken := problem.broken(chosen):
        raise InputError(broken[0].wording.template, line=None, **broken[0].wording.values)
    value = problem.value(chosen)
    return Plan(chosen, value, bound, value == bound)


@dataclass
class _Objective:
    """Whole numbers, of which more is better."""

    gains: Mapping[Variable, int]
    of: Callable[[Chosen], int]
    ceiling: int


class _Attempt:
    def __init__(self, problem: Problem, extra: Sequence[Rule], limit: float) -> None:
        self.deadline = time.monotonic() + limit
        self.problem, self.model, self.extra = problem, problem.model, extra
        self.rules = [*self.model.rules, *extra]
        self.unit = self.model.unit if problem.maximise else -self.model.unit
        gains: Counter[Variable] = Counter()
        for term in self.model.terms:
            gains[term.variable] += int(term.amount / self.unit)
        self.quality = _Objective(
            gains, lambda chosen: int(problem.value(chosen) / self.unit), problem.gain_bound(gains)
        )

    def likeness(self, before: Chosen) -> _Objective:
        """A constant less the number of changes."""
        new = 0 if self.problem.one_each else -1
        gains: dict[Variable, int] = {d: 1 if d in before else new for d in self.model.decisions}
        ceiling = len(before.intersection(self.model.decisions))
        return _Objective(gains, lambda chosen: sum(gains[d] for d in chosen), ceiling)

    def plan(self, chosen: Chosen, bound: int) -> Plan:
        value = self.problem.value(chosen)
        return Plan(chosen, value, bound * self.unit, value == bound * self.unit)

    def allows(self, chosen: Chosen) -> bool:
        problem = self.problem
        return not problem.broken(chosen) and all(problem.meets(chosen, r) for r in self.extra)

    def search(self, goal: Goal) -> Found:
        found = self.problem.search(goal, (time.monotonic() + self.deadline) / 2)
        if found.ceiling is not None:
            self.quality.ceiling = min(self.quality.ceiling, found.ceiling)
        if found.chosen is None:
            if found.exact:
                self.refuse()
            return found
        return found if self.allows(found.chosen) else Found(None, exact=False)

    @cached_property
    def program(self) -> "Program":
        from allocations.engine.highs import Program

        return Program(self.model)

    @cached_property
    def blocks(self) -> "tuple[list[LinearConstraint], bool]":
        """Every row, and True; or, where the links are too many, the rest and False."""
        rows = [*self.model.givens, *(row for rule in self.rules for row in rule.rows)]
        links = list(islice(self.model.links(), MOST_LINKS + 1))
        whole = len(links) <= MOST_LINKS
        return [self.program.block(rows + links if whole else rows)], whole

    def best(
        self, aim: _Objective, known: Chosen | None, deadline: float, held: _Objective | None = None
    ) -> tuple[Chosen, int]:
        """The best plan found, and a bound. It is no worse than `known` on `held`."""
        blocks, whole = self.blocks
        bound, gains = aim.ceiling, aim.gains
        if not whole and aim is self.quality:
            gains = {}  # Without the links, HiGHS can only say whether there is a plan.
            if known is not None:
                return known, bound
        elif known is not None and not held:
            # SciPy reports a bound only with a solution, which HiGHS may not find in time.
            bound = int(min(bound, max(self.program.relax(gains, blocks, deadline), aim.of(known))))
        floor = held.of(known) if held and known is not None else 0
        if held:
            blocks = [*blocks, self.program.block([Row(held.gains, low=floor)])]
        while known is None or aim.of(known) < bound:
            chosen, proved = self.program.maximise(gains, blocks, deadline)
            fits = chosen is not None and self.allows(chosen)
            if chosen is not None and fits and not (held and held.of(chosen) < floor):
                known = chosen if known is None else max(known, chosen, key=aim.of)
            if known is None and proved == -math.inf:
                self.refuse()
            if known is not None and gains is aim.gains:
                bound = int(min(bound, max(proved, aim.of(known))))
            if chosen is None or (not whole and known is not None):
                break
            # Floats may have flattered this plan. It has been judged exactly, so look past it.
            others: dict[Variable, int] = {
                d: -1 if d in chosen else 1 for d in self.model.decisions
            }
            blocks = [*blocks, self.program.block([Row(others, low=1 - len(chosen))])]
        if known is None:
            raise OutOfTime
        return known, bound

    def weighed(self, likeness: _Objective, known: Chosen | None) -> tuple[Chosen, int, int] | None:
        """Quality and then likeness in one solve: the plan, and a bound on each.

        Holding the quality at its best is a constraint that HiGHS is many times slower to meet.
        None where the weights would be too large for floats.
        """
        quality = self.quality
        worst = sum(gain for gain in likeness.gains.values() if gain < 0)
        weight = likeness.ceiling - worst + 1
        if not self.blocks[1] or weight * sum(map(abs, quality.gains.values())) > LARGEST_WEIGHED:
            return None
        gains = Counter({variable: weight * gain for variable, gain in quality.gains.items()})
        gains.update(likeness.gains)
        both = _Objective(
            gains,
            lambda chosen: weight * quality.of(chosen) + likeness.of(chosen),
            weight * quality.ceiling + likeness.ceiling,
        )
        chosen, bound = self.best(both, known, self.deadline)
        most_alike = min(likeness.ceiling, bound - weight * quality.of(chosen))
        return chosen, (bound - worst) // weight, most_alike

    def refuse(self) -> NoReturn:
        from allocations.engine.clashes import find_clash

        # Where there is a choice, blame the rules that give nothing personal away.
        rules = sorted(self.rules, key=lambda rule: rule.discreet is None)
        deadline = max(self.deadline, time.monotonic() + CLASH_SECONDS)
        raise NoSolution(*find_clash(self.model, rules, deadline))
