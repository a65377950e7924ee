"""A population as the electorate of a simulated vote. Importing this loads nothing heavy."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from lab.engine.model import Outcome, Progress
from lab.population.engine.electorate import terms
from lab.population.engine.electorate.options import Offers, Project, projects_of
from lab.population.engine.electorate.settings import (
    MEASURES,
    PRESETS,
    TABLES,
    VoteSettings,
    unused,
)

if TYPE_CHECKING:
    from lab.population.engine.people import People

__all__ = ["MEASURES", "PRESETS", "TABLES", "VoteSettings", "seconds", "unused", "with_vote"]


def seconds(
    settings: VoteSettings,
    offers: Offers | None,
    people: int,
    places: Mapping[str, str],
    levels: Mapping[str, Sequence[str]],
) -> float:
    """What the vote adds to a run. Raises InputError for one that cannot be held."""
    if settings.vote == "none":
        return 0
    projects = _projects(settings, offers, places, levels)
    if projects and settings.vote == "budget":
        terms.budget_for(settings, projects)
    return terms.seconds_for(settings, people, len(projects or ()) or settings.vote_options)


def with_vote(
    outcome: Outcome,
    settings: VoteSettings,
    offers: Offers | None,
    people: "People",
    seed: int,
    progress: Progress,
) -> Outcome:
    if settings.vote == "none":
        return replace(outcome, figures={**outcome.figures, **dict.fromkeys(MEASURES)})
    from lab.population.engine.electorate import report, voting

    places = dict(zip(people.neighbourhood.levels, people.names, strict=True))
    levels = {name: attribute.levels for name, attribute in people.attributes.items()}
    projects = _projects(settings, offers, places, levels)
    vote = voting.hold_vote(people, projects, settings, seed, progress)
    return replace(
        outcome,
        figures={**outcome.figures, **report.figures(vote, settings)},
        detail={**outcome.detail, "vote": report.detail(vote, people, made_up=not projects)},
        sheets={**outcome.sheets, **report.sheets(vote, people)},
    )


def _projects(
    settings: VoteSettings,
    offers: Offers | None,
    places: Mapping[str, str],
    levels: Mapping[str, Sequence[str]],
) -> list[Project] | None:
    if offers is None:
        return None
    needs_cost = settings.vote == "budget"
    return projects_of(
        offers, places, levels, needs_cost=needs_cost, anywhere=settings.vote_anywhere
    )
