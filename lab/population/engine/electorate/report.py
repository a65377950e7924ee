"""A vote as figures, as JSON for its page, and as tables to download."""

from collections.abc import Iterator
from typing import Any

from elections.engine.money import to_decimal
from foundation.tables.writing import Cell
from lab.engine.model import Sheet
from lab.population.engine.electorate.settings import EVERY_GROUPING, SILENT, VoteSettings
from lab.population.engine.electorate.shares import FIGURES, Division
from lab.population.engine.electorate.voting import NEIGHBOURHOOD, Tally, Vote
from lab.population.engine.people import People

GROUPS_SHOWN = 60
"""Of one division. The sheet has them all."""
FEWEST_TO_JUDGE = 30
"""With fewer voters, a neighbourhood's figures are mostly chance."""


def figures(vote: Vote, settings: VoteSettings) -> dict[str, float | None]:
    talk = SILENT if settings.talk == EVERY_GROUPING else settings.talk
    everyone, places, *_attributes = vote.divisions
    tallies = (tally for tally in vote.tallies if tally.talk == talk)
    found: dict[str, float | None] = {"voters": everyone.voters[0]}
    for name, tally in zip(("most_votes", "equal_shares"), tallies, strict=False):
        by_place = zip(tally.means[1]["satisfaction"], places.voters, strict=True)
        found[f"nothing_{name}"] = tally.means[0]["nothing"][0]
        found[f"worst_{name}"] = min(
            (mean for mean, n in by_place if mean is not None and n >= FEWEST_TO_JUDGE),
            default=None,
        )
    return found


def detail(vote: Vote, people: People, *, made_up: bool) -> dict[str, Any]:
    shown = [_largest(division) for division in vote.divisions]
    return {
        "budget": None if vote.budget is None else float(vote.budget),
        "made_up": made_up,
        "has_ages": people.years is not None,
        "fewest": FEWEST_TO_JUDGE,
        "options": [
            {"title": project.title, "cost": float(project.cost), "place": place, "for": audience}
            for project, (place, audience) in zip(
                vote.projects, _described(vote, people), strict=True
            )
        ],
        "divisions": [
            {
                "name": division.name,
                "left_out": sum(map(bool, division.eligible)) - len(groups),
                "labels": [division.labels[g] for g in groups],
                "eligible": [division.eligible[g] for g in groups],
                "voters": _picked(division.voters, groups),
            }
            for division, groups in zip(vote.divisions, shown, strict=True)
        ],
        "tallies": [
            {
                "talk": tally.talk,
                "rule": tally.rule,
                "winners": tally.winners,
                "votes": list(tally.votes),
                "located": _picked(_located(vote, tally), shown[1]),
                "means": [
                    {name: _picked(values, groups) for name, values in means.items()}
                    for means, groups in zip(tally.means, shown, strict=True)
                ],
            }
            for tally in vote.tallies
        ],
    }


def sheets(vote: Vote, people: People) -> dict[str, Sheet]:
    def groups() -> Iterator[list[Cell]]:
        for tally in vote.tallies:
            located = _located(vote, tally)
            for division, means in zip(vote.divisions, tally.means, strict=True):
                for g, voters in enumerate(division.voters):
                    yield [
                        *(tally.talk, tally.rule, division.name, division.labels[g]),
                        *(division.eligible[g], voters),
                        *(means[name][g] for name in FIGURES),
                        located[g] if division.name == NEIGHBOURHOOD else None,
                    ]

    def options() -> Iterator[list[Cell]]:
        described = _described(vote, people)
        for tally in vote.tallies:
            for n, project in enumerate(vote.projects):
                yield [
                    *(tally.talk, tally.rule, project.title, to_decimal(project.cost)),
                    *(*described[n], tally.votes[n], n in tally.winners),
                ]

    by_group = ("talk", "rule", "attribute", "group", "of_age", "voters", *FIGURES, "located")
    by_option = ("talk", "rule", "title", "cost", "neighbourhood", "appeals_to", "votes", "won")
    return {"vote_groups": Sheet(by_group, groups), "vote_winners": Sheet(by_option, options)}


def _largest(division: Division) -> list[int]:
    """Neighbourhoods by size. An attribute's labels keep their order."""
    groups = [g for g, people in enumerate(division.eligible) if people]
    if division.name == NEIGHBOURHOOD:
        groups.sort(key=lambda g: -division.eligible[g])
    return groups[:GROUPS_SHOWN]


def _picked[T: float | None](values: list[T], groups: list[int]) -> list[T]:
    return [values[g] for g in groups]


def _located(vote: Vote, tally: Tally) -> list[float]:
    """What the winners in each neighbourhood cost."""
    spent = [0.0] * len(vote.divisions[1].labels)
    for project in (vote.projects[n] for n in tally.winners):
        if project.place is not None:
            spent[project.place] += float(project.cost)
    return spent


def _described(vote: Vote, people: People) -> list[tuple[str, str]]:
    """Where each option is, and whom it is meant for."""
    return [
        (
            "" if project.place is None else people.names[project.place],
            "; ".join(f"{a}: {people.attributes[a].levels[n]}" for a, n in project.audience),
        )
        for project in vote.projects
    ]
