"""A random network of levels, each of which hands work to the next."""

from itertools import pairwise
from random import Random
from string import ascii_uppercase

from foundation.messages import InputError, _
from lab.delegation.engine.network import SKILLS, Network, connect
from lab.delegation.engine.settings import Settings

FIRST = "Root"


def generate(settings: Settings, chance: Random) -> Network:
    if settings.choices > settings.width:
        raise InputError(_("An agent cannot have more choices than there are agents in a level."))
    levels = [
        [f"{letter}{place + 1}" for place in range(settings.width)]
        for letter in ascii_uppercase[: settings.levels]
    ]
    skills = _skills(settings)
    failure = {FIRST: 0.0}
    for level in levels:
        failure.update(zip(level, skills, strict=True))

    teams = {FIRST: _teams(levels[0], levels[0], settings.teamwork, chance)}
    for level, below in pairwise(levels):
        # Each agent below leads one choice at least, so that work can reach everybody.
        for name, sure in zip(level, chance.sample(below, len(below)), strict=True):
            others = chance.sample([n for n in below if n != sure], settings.choices - 1)
            teams[name] = _teams([sure, *others], below, settings.teamwork, chance)
    return connect(failure, teams)


def _skills(settings: Settings) -> list[float]:
    if settings.masters + settings.novices > 1 + 1e-9:
        raise InputError(_("The shares of masters and novices add up to more than 1."))
    masters = round(settings.masters * settings.width)
    novices = min(round(settings.novices * settings.width), settings.width - masters)
    counts = {"master": masters, "competent": settings.width - masters - novices, "novice": novices}
    return [SKILLS[skill] for skill, count in counts.items() for _one in range(count)]


def _teams(leads: list[str], level: list[str], teamwork: float, chance: Random) -> list[list[str]]:
    teams: list[list[str]] = []
    for lead in sorted(leads, key=level.index):
        taken = {lead, *(team[0] for team in teams if team[1:] == [lead])}
        mates = [name for name in level if name not in taken]
        is_pair = chance.random() < teamwork and mates
        teams.append([lead, chance.choice(mates)] if is_pair else [lead])
    return teams
