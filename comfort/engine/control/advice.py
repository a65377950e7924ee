"""A comparison's verdict in words and tables."""

from collections.abc import Callable, Mapping
from typing import Any

from comfort.engine.control.settings import TITLES
from foundation.messages import Message, _

type Cells = list[tuple[float, float]]

COLUMNS = {
    "comfort": _("Comfort"),
    "worst_off": _("Worst off"),
    "score": _("Score"),
    "energy": _("Energy"),
}


def advice(report: Mapping[str, Any], translate: Callable[[str], str] = str) -> list[str]:
    """The headline, then what lies behind it."""
    same = report["budgets"]["same"]
    best = same["best"]

    def figures(name: str) -> dict[str, object]:
        own = same["results"][name]
        shares = {key: round(100 * own[key]["mean"]) for key in ("comfort", "worst_off", "energy")}
        return {"method": translate(TITLES[name]), **shares}

    scored = _("“%(method)s” gave comfort of %(comfort)s, and %(worst_off)s for the worst off.")
    said = [Message(_("“%(method)s” did best for the same energy."), figures(best))]
    said += [Message(scored, figures(name)) for name in dict.fromkeys((best, *TITLES))]
    close = _("The lead of “%(best)s” over “%(method)s” could be chance. More runs may settle it.")
    leader = {"best": translate(TITLES[best])}
    said += [Message(close, figures(name) | leader) for name in same["too_close"]]
    over = _("“%(method)s” used too much: %(energy)s%% of the energy of always 22 °C.")
    said += [Message(over, figures(name)) for name in same["over_budget"]]
    if best == "learner":
        needs = _(
            "The “%(best)s” needs an energy meter in each zone, which this site does not read. "
            "So real buildings get the “%(method)s”."
        )
        said.append(Message(needs, figures("planner") | leader))
    return [message.render(translate) for message in said]


def tables(
    report: Mapping[str, Any], translate: Callable[[str], str] = str
) -> list[tuple[str, list[tuple[str, Cells]]]]:
    """Titles, and rows of a method's name with a mean and margin out of 100 for each column."""
    budgets = report["budgets"]
    usual = {
        name: next(point for point in points if point["dial"] == report["usual_dials"][name])
        for name, points in report["frontiers"].items()
    }

    def cells(own: Mapping[str, Any]) -> Cells:
        return [(100 * own[k]["mean"], 100 * (own[k]["high"] - own[k]["mean"])) for k in COLUMNS]

    return [
        (translate(title), [(translate(TITLES[n]), cells(results[n])) for n in TITLES])
        for title, results in (
            (_("With no more energy than always 22 °C"), budgets["same"]["results"]),
            (_("With a tenth less energy, where a method can"), budgets["less"]["results"]),
            (_("Each method with its usual setting"), usual),
        )
    ]
