"""The assumptions: who turns out, and what they want."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.random import Generator

from deliberation.engine.measures import Flags, Floats
from foundation.messages import InputError, _
from lab.population.engine.electorate.options import Project
from lab.population.engine.electorate.settings import VoteSettings
from lab.population.engine.people import Ints, People

YEARS_APART = 40
"""`turnout_by_age` compares two people this far apart."""
USUAL_COST, COST_SPREAD = 50_000, 0.6
CITY_WIDE_SHARE = 0.2
MOST_LABELS = 30
"""An attribute with more, such as age in years, is too fine to aim at or to report by."""


def of_age(people: People, settings: VoteSettings) -> Ints:
    """Everyone, if the population has no ages."""
    if people.years is None:
        return np.arange(len(people))
    return np.flatnonzero(people.years >= settings.vote_age)


def turn_out(people: People, settings: VoteSettings, lots: Generator) -> Ints:
    eligible = of_age(people, settings)
    if not len(eligible):
        raise InputError(
            _("Nobody in this population is %(age)s or older. Lower the voting age."),
            age=settings.vote_age,
        )
    ages = np.zeros(len(eligible)) if people.years is None else people.years[eligible]
    chances = turnout_chances(settings.turnout_by_age ** (ages / YEARS_APART), settings.turnout)
    voters: Ints = eligible[lots.random(len(eligible)) < chances]
    if not len(voters):
        raise InputError(_("Nobody turned out to vote. Raise the turnout."))
    return voters


def turnout_chances(keenness: Floats, turnout: float) -> Floats:
    """In proportion to keenness as far as 1 allows, and with the turnout as their mean."""
    falling = np.sort(keenness)[::-1]
    # If the k keenest are certain to vote, the others share what is left of the turnout.
    scales = (turnout * len(falling) - np.arange(len(falling))) / falling[::-1].cumsum()[::-1]
    fitting = scales * falling <= 1
    fitting[-1] = True
    chances: Floats = np.minimum(1, scales[fitting.argmax()] * keenness)
    return chances


def broad_attributes(people: People) -> list[str]:
    return [name for name, each in people.attributes.items() if len(each.levels) <= MOST_LABELS]


def made_up_projects(people: People, settings: VoteSettings, lots: Generator) -> list[Project]:
    """Most are dealt round the neighbourhoods. Half are meant for people like some resident."""
    places = lots.permutation(np.unique(people.neighbourhood.codes)).tolist()
    aims = broad_attributes(people)
    local = settings.vote_options - int(CITY_WIDE_SHARE * settings.vote_options)
    projects = []
    for number in range(settings.vote_options):
        cost = max(1, round(lots.lognormal(0, COST_SPREAD) * USUAL_COST / 1000)) * 1000
        audience = []
        if aims and lots.random() < 0.5:
            name = aims[lots.integers(len(aims))]
            label = int(people.attributes[name].codes[lots.integers(len(people))])
            audience = [(name, label)]
        projects.append(
            Project(
                f"#{number + 1}",
                Fraction(cost if settings.vote == "budget" else 1),
                places[number % len(places)] if number < local else None,
                tuple(audience),
            )
        )
    return projects


def likings(
    people: People,
    voters: Ints,
    projects: Sequence[Project],
    settings: VoteSettings,
    lots: Generator,
) -> Floats:
    """From 0 to 1, a row for each voter: the weighted mean of taste, nearness, aim and merit."""
    merits = lots.random(len(projects))
    liked = lots.random((len(voters), len(projects)))
    homes = people.neighbourhood.codes[voters]
    labels = {name: attribute.codes[voters] for name, attribute in people.attributes.items()}
    for column, project in enumerate(projects):
        near = 0.5 if project.place is None else homes == project.place
        meant = np.any([labels[name] == label for name, label in project.audience], axis=0)
        liked[:, column] += (
            settings.home_pull * near
            + settings.group_pull * meant
            + settings.common_pull * merits[column]
        )
    liked /= 1 + settings.home_pull + settings.group_pull + settings.common_pull
    return liked


def favourites(liked: Floats, ballot_size: int) -> Flags:
    size = min(ballot_size, liked.shape[1] - 1)
    ticks = np.zeros(liked.shape, bool)
    np.put_along_axis(ticks, np.argpartition(liked, -size)[:, -size:], True, axis=1)
    return ticks
