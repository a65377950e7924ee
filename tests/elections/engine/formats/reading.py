"""Short ways to read an election and to look at it."""

from collections import Counter

from elections.engine.formats import read_election


def read(text, filename):
    return read_election(text.encode(), filename)


def tally(election):
    """How often each ballot was cast, as a frozenset of (id, points)."""
    options = election.profile.options
    return Counter(
        {
            frozenset((options[place].id, points) for place, points in ballot.items()): weight
            for ballot, weight in election.profile.ballots
        }
    )


def cast(ballots):
    """The same for ballots given as ids, or as points by id."""
    return Counter(
        frozenset((b if isinstance(b, dict) else dict.fromkeys(b, 1)).items()) for b in ballots
    )


def notes(election):
    return "\n".join(map(str, election.notes))


def pabutools_ballots(profile, top=None):
    """A pabutools profile for `cast`. A ranking's first choice gets `top` points."""
    for ballot in profile:
        if top:
            yield {project.name: top - rank for rank, project in enumerate(ballot)}
        elif isinstance(ballot, dict):
            yield {project.name: int(points) for project, points in ballot.items() if points}
        else:
            yield [project.name for project in ballot]
