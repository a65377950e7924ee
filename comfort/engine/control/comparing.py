"""Every method on the same unseen offices, and which of them did best."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from comfort.engine.control.baselines import Fixed, MeanWish, Method
from comfort.engine.control.environment import OfficeFloor
from comfort.engine.control.learner import Learner
from comfort.engine.control.people import Person
from comfort.engine.control.planner import Planner
from comfort.engine.control.settings import BUDGETS, SEASONS, Settings
from comfort.engine.control.tastes import Floats
from foundation.intervals import margin
from foundation.messages import InputError, _

METHODS: dict[str, type[Method]] = {
    "fixed": Fixed,
    "mean": MeanWish,
    "planner": Planner,
    "learner": Learner,
}
BASELINES = ("fixed", "mean")
MEASURES = ("comfort", "worst_off", "score", "kwh_a_day", "energy")
"""`score` is the mean of the first two; `energy` is a share of what always 22 °C used."""
COMFORT, WORST_OFF, SCORE, KWH, ENERGY = range(len(MEASURES))
LEEWAY = 0.01
"""How far over an energy budget a method may be and still be recommended."""


def run_office(floor: OfficeFloor, kind: type[Method], dial: float, seed: int) -> Floats:
    """The first four measures, over every day, those spent learning included."""
    seen, _info = floor.reset(seed=seed)
    settings = floor.settings
    method = kind(floor.profiles, dial, np.random.default_rng([seed, 1]))
    comfort, hours, used = np.zeros(settings.people), np.zeros(settings.people), 0.0
    for slot in list(range(settings.closes - settings.opens)) * settings.days:
        seen, *_rest, info = floor.step(floor.action_for(method.set_points(slot, seen)))
        feedback = floor.ask(method.whom_to_ask(slot))
        method.learn(slot, info["reached"], info["kilowatt_hours"], feedback)
        comfort += info["comfort"]
        hours += info["present"]
        used += info["kilowatt_hours"].sum()
    if not hours.any():
        raise InputError(_("Nobody came in while the office was open. Check its hours."))
    each = comfort[hours > 0] / hours[hours > 0]
    return np.array([each.mean(), each.min(), (each.mean() + each.min()) / 2, used / settings.days])


def within(budget: float, by_dial: Floats) -> Floats:
    """The measures where turning the dial first brings energy down to the budget.

    Only energy decides the place, so no method gains from hindsight about comfort. A method that
    never gets there stays at its most frugal.
    """
    spent = by_dial[:, ENERGY]
    if not (spent <= budget).any():
        return np.asarray(by_dial[spent.argmin()])
    if (first := int((spent <= budget).argmax())) == 0:
        return np.asarray(by_dial[0])
    along = (spent[first - 1] - budget) / (spent[first - 1] - spent[first])
    return np.asarray((1 - along) * by_dial[first - 1] + along * by_dial[first])


def estimate(runs: Floats) -> dict[str, dict[str, float]]:
    """Each measure's mean over runs, with Student's 95% interval."""
    means = runs.mean(axis=0)
    margins = runs.std(axis=0, ddof=1) * margin(1, len(runs))
    return {
        name: {"mean": round(mean, 5), "low": round(mean - by, 5), "high": round(mean + by, 5)}
        for name, mean, by in zip(MEASURES, means.tolist(), margins.tolist(), strict=True)
    }


def verdict(runs: dict[str, Floats], budget: float) -> dict[str, Any]:
    """The best score among the methods that kept to the budget, and those too close to tell."""
    means = {name: own.mean(axis=0) for name, own in runs.items()}
    allowed = max(budget, min(mean[ENERGY] for mean in means.values())) + LEEWAY
    kept = [name for name in runs if means[name][ENERGY] <= allowed]
    best = max(kept, key=lambda name: means[name][SCORE])
    leads = {name: estimate(runs[best] - runs[name])["score"] for name in kept if name != best}
    return {
        "best": best,
        "leads": leads,
        "too_close": [name for name, lead in leads.items() if lead["low"] <= 0],
        "over_budget": [name for name in runs if means[name][ENERGY] > budget + LEEWAY],
    }


def compare(
    settings: Settings,
    people: Sequence[Person] | None = None,
    progress: Callable[[int, int], None] = lambda _done, _total: None,
) -> dict[str, Any]:
    """A report that fits in JSON. Each run seats up to `settings.people` of the given people."""
    if people is not None:
        settings = settings.for_people(len(people))
    seasons = [settings.season] if settings.season in SEASONS else list(SEASONS)
    seeds = np.random.SeedSequence(settings.seed).generate_state(settings.runs).tolist()
    results: dict[str, list[Floats]] = {name: [] for name in METHODS}
    for run, seed in enumerate(seeds):
        floor = OfficeFloor(replace(settings, season=seasons[run % len(seasons)]), people)
        for number, (name, kind) in enumerate(METHODS.items()):
            progress(run * len(METHODS) + number, settings.runs * len(METHODS))
            results[name].append(np.array([run_office(floor, kind, d, seed) for d in kind.dials]))
    usual = np.array(results["fixed"])[:, :1, KWH:]
    by_dial = {
        name: np.concatenate([own, np.array(own)[..., KWH:] / usual], axis=2)
        for name, own in results.items()
    }
    report: dict[str, Any] = {"simulated": True, "settings": asdict(settings), "budgets": {}}
    report["usual_dials"] = {name: kind.usual_dial for name, kind in METHODS.items()}
    report["frontiers"] = {
        name: [
            {"dial": dial, **estimate(by_dial[name][:, number])}
            for number, dial in enumerate(kind.dials)
        ]
        for name, kind in METHODS.items()
    }
    for label, budget in BUDGETS.items():
        runs = {name: np.array([within(budget, x) for x in own]) for name, own in by_dial.items()}
        report["budgets"][label] = {
            "energy": budget,
            "results": {name: estimate(own) for name, own in runs.items()},
            "gains": {
                name: {baseline: estimate(runs[name] - runs[baseline]) for baseline in BASELINES}
                for name in METHODS
                if name not in BASELINES
            },
            **verdict(runs, budget),
        }
    return report | {"recommended": report["budgets"]["same"]["best"]}
