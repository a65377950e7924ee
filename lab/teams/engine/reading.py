"""A user's tables: agents for the abstract model, and votes that a real team cast."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from foundation.messages import InputError, _
from foundation.tables.text import excerpt
from lab.engine.model import Files
from lab.engine.tables import Columns, find, folded
from lab.teams.engine.agents import Agent
from lab.teams.engine.record import ABSENT, Record, Team
from lab.teams.engine.settings import MOST_ATTEMPTS, MOST_MEMBERS

MOST_AGENTS = 100
GAPS = {"na", "n/a", "#n/a", "nan", "null"}
"""What programs write for a missing value. As an action, it would make absent members agree."""
AGENT_COLUMNS = {
    "agent": ["name", "member", "player"],
    "accuracy": ["ability", "skill", "competence"],
    "habit": ["consistency"],
}
VOTE_COLUMNS = {
    "attempt": ["game", "task", "episode"],
    "step": ["move", "decision", "turn"],
    "agent": ["member", "player", "voter"],
    "vote": ["action", "answer"],
    "success": ["succeeded", "won", "outcome", "result"],
    "chosen": ["chosen action", "played"],
}


@dataclass(frozen=True)
class Tables:
    agents: tuple[Agent, ...] | None
    recorded: Team | None


def read_tables(files: Files) -> Tables:
    agents, votes = find(files, "agents"), find(files, "votes")
    if not agents and not votes:
        raise InputError(
            _("There is no table “agents” or “votes”. Give a file one of these names.")
        )
    return Tables(
        _agents(Columns(files, agents, AGENT_COLUMNS, most_rows=MOST_AGENTS)) if agents else None,
        _recorded(Columns(files, votes, VOTE_COLUMNS)) if votes else None,
    )


def _agents(table: Columns) -> tuple[Agent, ...]:
    table.drop_totals("agent")
    if len(table) < 2:
        raise table.refusal(None, _("A diverse team needs at least two agents."))
    names = table.ids("agent")
    return tuple(map(Agent, names, table.numbers("accuracy", 0, 1), table.numbers("habit", 0, 1)))


def _recorded(table: Columns) -> Team:
    table.drop_totals("attempt")
    attempts, agents = table.words("attempt"), table.words("agent")
    members = sorted(set(agents), key=folded)
    if not 2 <= len(members) <= MOST_MEMBERS:
        template = _(
            "A team has from 2 to %(most)s members, and this one has %(found)s: %(names)s."
        )
        names = ", ".join(map(excerpt, members[: MOST_MEMBERS + 2]))
        raise table.refusal(None, template, most=MOST_MEMBERS, found=len(members), names=names)
    order = {name: place for place, name in enumerate(sorted(set(attempts), key=_naturally))}
    if len(order) > MOST_ATTEMPTS:
        raise table.refusal(None, _("There can be %(most)s attempts at most."), most=MOST_ATTEMPTS)

    rows_of: dict[tuple[int, int], list[int]] = defaultdict(list)
    for row, (attempt, step) in enumerate(zip(attempts, table.counts("step"), strict=True)):
        rows_of[order[attempt], step].append(row)
    actions: dict[str, int] = {"": ABSENT}

    def coded(name: str) -> list[int]:
        words = table.words(name, may_be_empty=True)
        codes: dict[str, int] = {}
        for word in dict.fromkeys(words):
            if (action := folded(word)) in GAPS:
                template = _(
                    "“%(text)s” could be an action or a missing vote. Leave the cell empty if "
                    "there was no vote, or give the action another name."
                )
                raise table.refusal(words.index(word), template, text=excerpt(word))
            # “North.” is “north”, but “...” is not an empty cell.
            codes[word] = actions.setdefault(action.rstrip(".") or action, len(actions))
        return [codes[word] for word in words]

    cast = coded("vote")
    played = coded("chosen") if table.has("chosen") else [ABSENT] * len(table)
    decisions = sorted(rows_of)
    votes, chosen = [], []
    for rows in map(rows_of.__getitem__, decisions):
        votes.append([cast[row] for row in _row_of_each(table, members, agents, rows)])
        chosen.append(_chosen(table, {row: played[row] for row in rows}, votes[-1]))
    in_attempt = np.array([attempt for attempt, _step in decisions])
    steps = np.arange(len(decisions)) - np.searchsorted(in_attempt, in_attempt)
    outcomes = _outcomes(table, attempts)
    succeeded = np.array([outcomes[attempt] for attempt in order])
    return Team(members, Record(in_attempt, steps, np.array(votes), np.array(chosen), succeeded))


def _row_of_each(
    table: Columns, members: list[str], agents: list[str], rows: list[int]
) -> list[int]:
    """A missing row is refused, since a misspelt name or step would pass for an abstention."""
    found: dict[str, int] = {}
    for row in rows:
        if found.setdefault(agents[row], row) != row:
            template = _("“%(agent)s” has already voted at this step. Remove one of the rows.")
            raise table.refusal(row, template, agent=excerpt(agents[row]))
    for member in members:
        if member not in found:
            template = _(
                "This step has no row for “%(agent)s”. The members are: %(names)s. "
                "Mend any misspelling, or add a row with an empty vote."
            )
            names = ", ".join(map(excerpt, members))
            raise table.refusal(rows[0], template, agent=excerpt(member), names=names)
    return [found[member] for member in members]


def _naturally(name: str) -> tuple[int, str]:
    """“Game 2” before “Game 10”, whatever the order of the rows."""
    return len(name), folded(name)


def _chosen(table: Columns, played: Mapping[int, int], votes: list[int]) -> int:
    """As recorded, or else by plurality, with a tie going to the first member in the alphabet."""
    given = [(row, action) for row, action in played.items() if action != ABSENT]
    for row, action in given:
        if action != given[0][1]:
            raise table.refusal(
                row, _("Another row gives a different chosen action for this step.")
            )
    if given:
        return given[0][1]
    counted = Counter(vote for vote in votes if vote != ABSENT)
    if not counted:
        raise table.refusal(min(played), _("Nobody voted at this step. Remove its rows."))
    return counted.most_common(1)[0][0]


def _outcomes(table: Columns, attempts: list[str]) -> dict[str, bool]:
    """One row of an attempt is enough to say how it ended."""
    outcomes: dict[str, bool] = {}
    said = zip(attempts, table.cells("success"), table.flags("success"), strict=True)
    for row, (attempt, cell, success) in enumerate(said):
        if cell and outcomes.setdefault(attempt, success) != success:
            template = _("Attempt “%(name)s” is marked both as a success and as a failure.")
            raise table.refusal(row, template, name=excerpt(attempt))
    for row, attempt in enumerate(attempts):
        if attempt not in outcomes:
            template = _("No row says whether attempt “%(name)s” was a success. Write yes or no.")
            raise table.refusal(row, template, name=excerpt(attempt))
    return outcomes
