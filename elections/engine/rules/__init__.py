"""The table of rules. Each names a module with `count(problem)` and `all_results(problem)`.

The modules load only when a count needs them, as some are slow to import.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from foundation.messages import _

if TYPE_CHECKING:
    from elections.engine.problem import Problem
    from elections.engine.result import Count


class Counter(Protocol):
    def count(self, problem: "Problem") -> "Count": ...

    def all_results(self, problem: "Problem") -> Iterable[frozenset[int]]: ...


@dataclass(frozen=True)
class Rule:
    module: str
    title: str
    summary: str
    takes_points: bool = False

    def load(self) -> Counter:
        return cast(Counter, import_module(f"{__name__}.{self.module}"))


BUDGET_RULES = {
    "mes": Rule(
        "equal_shares",
        _("Equal Shares"),
        _("Each voter gets an equal share of the money, which pays only for projects they chose."),
        takes_points=True,
    ),
    "greedy": Rule(
        "greedy",
        _("Most votes"),
        _("Projects win in order of votes, for as long as there is money for them."),
        takes_points=True,
    ),
    "phragmen": Rule(
        "phragmen",
        _("Phragmén’s method"),
        _("All voters save up at the same speed. A project wins once its voters can pay for it."),
    ),
}

SEAT_RULES = {
    "mes": Rule(
        "equal_shares",
        _("Equal Shares"),
        _("Each voter gets an equal share of the seats, which goes only to candidates they chose."),
        takes_points=True,
    ),
    "av": Rule(
        "greedy",
        _("Most votes"),
        _("The candidates with the most votes win."),
        takes_points=True,
    ),
    "pav": Rule(
        "thiele",
        _("Proportional approval"),
        _(
            "The group of candidates with the most points wins. Each voter gives a group 1 point "
            "for one of their choices in it, a half more for a second, a third more for a third."
        ),
    ),
    "seq-pav": Rule(
        "sequential_pav",
        _("Proportional approval, seat by seat"),
        _("Seats are filled one by one. A ballot counts for less each time a choice on it wins."),
    ),
    "phragmen": Rule(
        "phragmen",
        _("Phragmén’s method"),
        _("All voters save up at the same speed. A candidate wins once their voters have a seat."),
    ),
    "cc": Rule(
        "thiele",
        _("Someone for everyone"),
        _("The winners are picked so that as many voters as possible get one of their choices."),
    ),
}

# For seats, counted by abcvoting under its own names, each with an algorithm that needs no licence.
FURTHER_ALGORITHMS = {
    "sav": "standard",
    "slav": "branch-and-bound",
    "geom2": "branch-and-bound",
    "lexcc": "brute-force",
    "seqslav": "standard",
    "seqcc": "standard",
    "revseqpav": "standard",
    "monroe": "brute-force",
    "minimaxav": "brute-force",
    "lexminimaxav": "brute-force",
    "minimaxphragmen": "pulp-highs",
    "phragmen-enestroem": "gmpy2-fractions",
    "consensus-rule": "gmpy2-fractions",
}
FURTHER_RULES = {name: Rule("further", name, "") for name in FURTHER_ALGORITHMS}
