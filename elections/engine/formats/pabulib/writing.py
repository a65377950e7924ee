"""Writing a Pabulib file."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import count, islice

from elections.engine.formats.pabulib.meta import (
    ESCAPES_KEY,
    OWN_PREFIX,
    escape,
    escape_id,
    fold_own_keys,
    join_ids,
    spell,
)
from elections.engine.formats.pabulib.methods import THRESHOLD, method_keys
from elections.engine.formats.pabulib.reading import KINDS
from elections.engine.source import ElectionFile
from foundation.messages import InputError, _

type VoterRow = tuple[str, Iterable[str] | Mapping[str, int]]
"""A voter's id, with the ids they chose (best first, if ranked) or their points by id."""

VOTE_TYPES = {"approval": "approval", "points": "cumulative", "ranked": "ordinal"}
DERIVED_KEYS = {"key", "description", "currency", "rule", "budget_per_category", THRESHOLD}
KEY_ORDER = (
    *("description", "country", "unit", "district", "subunit", "instance", "num_projects"),
    *("num_votes", "budget", "vote_type", "rule", "date_begin", "date_end", "min_length"),
    *("max_length", "max_sum_cost", "max_points", "max_sum_points", THRESHOLD, "categories"),
    *("currency", "fully_funded", "comment"),
)


def write_pabulib(
    election: ElectionFile, rows: Iterable[VoterRow] | None = None, *, best_first: bool = False
) -> Iterator[str]:
    """The file, line by line, each with its line end.

    Voters are numbered in the profile's own order, which hides the order of arrival. `rows`, if
    given, are written in their place, and must add up to the profile's totals. `best_first`
    lists projects by score, and winners first among equals, as Pabulib's checker expects.
    """
    with_points = election.ballot_kind != "approval" or election.profile.has_points
    method = election.method
    seats = method.seats if method else election.seats
    yield "META\n"
    yield _line("key", "value")
    for key, value in _meta(election, seats, with_points).items():
        yield _line(key, value)
    yield "PROJECTS\n"
    yield from _projects(election, seats is not None, with_points, best_first)
    yield "VOTES\n"
    yield _line("voter_id", "vote", *["points"] * with_points)
    ids = [escape_id(option.id) for option in election.profile.options]

    def spell_ballot(ballot: Mapping[int, int]) -> str:
        order = sorted(ballot, key=lambda option: (-ballot[option], option))
        # pabutools cannot read an empty list of points; “None” is its word for no value.
        points = ",".join(str(ballot[option]) for option in order) or "None"
        return _line(",".join(ids[option] for option in order), *[points] * with_points)

    if rows is None:
        numbers = count(1)
        for ballot, weight in election.profile.ballots:
            rest = spell_ballot(ballot)
            yield from (f"{number};{rest}" for number in islice(numbers, weight))
    else:
        for voter, ballot in _checked(election, rows):
            yield f"{_cell(escape_id(voter))};{spell_ballot(ballot)}"


def _cell(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if ";" in text or '"' in text else text


def _line(*cells: str) -> str:
    return ";".join(map(_cell, cells)) + "\n"


def _meta(election: ElectionFile, seats: int | None, with_points: bool) -> dict[str, str]:
    method, profile = election.method, election.profile
    budget = (method.budget if method else election.budget) if seats is None else Fraction(seats)
    if budget is None:
        raise InputError(_("A Pabulib file needs a budget or a number of seats."))
    kind = "points" if with_points and election.ballot_kind == "approval" else election.ballot_kind
    stated_type = election.meta.get("vote_type", "")
    meta = {
        "description": escape(election.title),
        "num_projects": str(len(profile.options)),
        "num_votes": str(profile.voters),
        "budget": spell(budget),
        "vote_type": stated_type if KINDS.get(stated_type) == kind else VOTE_TYPES[kind],
        "rule": "unknown",
    }
    if method:
        meta |= method_keys(method, escape(election.meta.get("rule", "")))
    if election.currency:
        meta["currency"] = escape(election.currency)
    if seats is not None:
        meta["cmas_seats"] = str(seats)
    for key, value in election.meta.items():
        if key.lower() not in DERIVED_KEYS and not key.lower().startswith(OWN_PREFIX):
            meta.setdefault(escape_id(key.lower()), escape(value))
    meta = fold_own_keys(meta | {ESCAPES_KEY: "percent"})
    return {key: meta[key] for key in KEY_ORDER if key in meta} | meta


def _projects(
    election: ElectionFile, unit_costs: bool, with_points: bool, best_first: bool
) -> Iterator[str]:
    profile, winners = election.profile, election.official_winners
    options = profile.options
    columns = {
        "project_id": [escape_id(option.id) for option in options],
        "cost": ["1" if unit_costs else spell(option.cost) for option in options],
        "votes": list(map(str, profile.votes)),
        "score": list(map(str, profile.scores)) if with_points else [],
        "name": [escape(option.name) for option in options],
        "category": [join_ids(option.categories) for option in options],
        "selected": [] if winners is None else [str(int(o.id in winners)) for o in options],
        "district": [escape(option.district) for option in options],
    }
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    yield _line(*columns)
    order = list(range(len(options)))
    if best_first:
        order.sort(key=lambda c: (-profile.scores[c], options[c].id not in (winners or ())))
    for place in order:
        yield _line(*(cells[place] for cells in columns.values()))


def _checked(
    election: ElectionFile, rows: Iterable[VoterRow]
) -> Iterator[tuple[str, dict[int, int]]]:
    """The caller's rows by option position; a file that contradicted itself would be no record."""
    profile = election.profile
    top = int(profile.ballots.points.max(initial=1))
    scores = [0] * len(profile.options)
    voters: set[str] = set()
    for voter, choices in rows:
        if not isinstance(choices, Mapping):
            step = int(election.ballot_kind == "ranked")
            choices = {name: top - step * rank for rank, name in enumerate(dict.fromkeys(choices))}
        if not voter or voter in voters or not choices.keys() <= profile.positions.keys():
            raise ValueError(f"the row for {voter!r} repeats a voter or names an unknown option")
        voters.add(voter)
        ballot = {profile.positions[name]: points for name, points in choices.items() if points > 0}
        for option, points in ballot.items():
            scores[option] += points
        yield voter, ballot
    if len(voters) != profile.voters or tuple(scores) != profile.scores:
        raise ValueError("the rows do not add up to the profile")
