"""A bot at the crossing: it walks as a simulated pedestrian, and rates by a hidden ideal."""

from dataclasses import replace
from statistics import NormalDist
from typing import Any

from driving import crossings
from driving.engine.episodes import Episode, simulate
from driving.engine.levels import HIGHEST, LOWEST, Levels
from driving.engine.raters import SimulatedRater
from driving.engine.ratings import POINTS, TERMS, Ratings
from driving.models import Trial
from studies.bots.bot import Bot
from studies.bots.timing import HURRY
from studies.models import Rater

BREAKS_OFF = 0.03
"""The share of crossings, so that a pilot's data has some."""
_MS_AN_ANSWER = 2500


def take_a_turn(bot: Bot, step: str, rater: Rater) -> dict[str, Any]:
    """What it posts next: a crossing, or the ratings of one."""
    trial = crossings.current(rater.drive)
    if trial.state == Trial.State.STARTED:
        episode = bot.memory["crossing"] = simulate(trial.levels, trial.seed)
        if bot.random.random() < BREAKS_OFF:
            half = replace(episode, states=episode.states[: len(episode.states) // 2])
            return crossings.as_posted(trial, half) | {"do": "break_off"}
        return crossings.as_posted(trial, episode)
    seen = bot.memory.pop("crossing")
    assert isinstance(seen, Episode)
    if bot.is_careless:
        ratings = Ratings(*bot.random.choices(POINTS, k=len(TERMS)))
    else:
        ratings = SimulatedRater(_ideal(bot, step, rater)).rate(seen, rater.drive.scale, bot.random)
    posted, clock = {"trial": trial.pk, "do": "rate", **ratings._asdict()}, 0.0
    for term in TERMS:
        clock += bot.random.lognormvariate(0, 0.4) * (HURRY if bot.is_careless else 1)
        posted[f"{term}_ms"] = round(clock * _MS_AN_ANSWER)
    return posted


def _ideal(bot: Bot, step: str, rater: Rater) -> Levels:
    """Each level is as likely, until an effect is planted on where the bots' paths rest."""
    if rater.ideal is None:
        shares = (NormalDist().cdf(bot.tendency(f"{step}_{term}")) for term in TERMS)
        count = HIGHEST - LOWEST + 1
        rater.ideal = [min(HIGHEST, LOWEST + int(count * share)) for share in shares]
        rater.save(update_fields=["ideal"])
    return Levels(*rater.ideal)
