"""A network as two tables: its agents, and the choices that each has."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from random import Random

from foundation.messages import _
from foundation.tables.table import heading_key
from foundation.tables.text import excerpt
from foundation.tables.writing import Cell
from lab.delegation.engine.generating import generate
from lab.delegation.engine.network import SKILLS, Network, connect
from lab.delegation.engine.settings import Settings
from lab.engine.model import Files, Sheet
from lab.engine.tables import Columns, as_csv, folded, naming, require

MOST_AGENTS = 1000
MOST_CHOICES = 10_000
MOST_PARTNERS = 200
"""Of one agent, counted over all its choices."""

FAILURE = "chance of failing"
_AGENTS = {
    "agent": ["name", "id"],
    FAILURE: ["failure", "failure rate", "failure probability", "chance of failure"],
    "skill": ["expertise"],
}
_DEPENDENCIES = {
    "agent": ["delegator", "from"],
    "partners": ["partner", "delegatee", "delegatees", "depends on", "to"],
}


def example() -> Files:
    tables = as_sheets(generate(Settings(), Random(0)))
    return {f"{name}.csv": as_csv(sheet.header, sheet.rows()) for name, sheet in tables.items()}


def as_sheets(network: Network) -> dict[str, Sheet]:
    """Tables that `read` takes back."""
    names = network.names
    dependencies: list[tuple[Cell, Cell]] = [
        (name, " + ".join(names[partner] for partner in team))
        for name, teams in zip(names, network.choices, strict=True)
        for team in teams
    ]
    return {
        "agents": Sheet(("agent", FAILURE), lambda: zip(names, network.failure, strict=True)),
        "dependencies": Sheet(("agent", "partners"), lambda: dependencies),
    }


def read(files: Files) -> Network:
    agents = Columns(files, require(files, "agents"), _AGENTS, most_rows=MOST_AGENTS)
    agents.drop_totals("agent")
    names = agents.ids("agent")
    for row, name in enumerate(names):
        if "+" in name:
            template = _("“%(name)s” has a +, which joins partners. Give it another name.")
            raise agents.refusal(row, template, name=excerpt(name))
    rows = Columns(files, require(files, "dependencies"), _DEPENDENCIES, most_rows=MOST_CHOICES)
    _refuse_further_partners(rows)
    teams = _teams(rows, names, agents.file)
    with naming(rows.file):
        network = connect(dict.fromkeys(names, 0), teams)
    failure = _failure(agents, names, first=network.names[0])
    return replace(network, failure=[failure[name] for name in network.names])


def _failure(agents: Columns, names: list[str], first: str) -> dict[str, float]:
    """From either column. The agent who starts the jobs may have neither, and never fails."""
    has_skills = agents.has("skill")
    skills = agents.cells("skill") if has_skills else [""] * len(agents)
    chances = [-1.0] * len(agents)
    if agents.has(FAILURE) or not has_skills:
        _refuse_bare_percentages(agents)
        chances = agents.numbers(FAILURE, 0, 1, empty=-1)
    failure = {}
    for row, (name, skill, chance) in enumerate(zip(names, skills, chances, strict=True)):
        if skill and folded(skill) not in SKILLS:
            template = _("The skill “%(text)s” is not master, competent or novice.")
            raise agents.refusal(row, template, text=excerpt(skill))
        given = {SKILLS.get(folded(skill), -1), chance} - {-1}
        if len(given) > 1:
            template = _("The skill and the chance of failing of “%(name)s” differ. Keep only one.")
            raise agents.refusal(row, template, name=excerpt(name))
        if not given and name != first:
            template = _("“%(name)s” needs a chance of failing or a skill.")
            raise agents.refusal(row, template, name=excerpt(name))
        failure[name] = max(given, default=0.0)
    return failure


def _refuse_bare_percentages(agents: Columns) -> None:
    """Under “failure (%)”, 0.5 is a half in a spreadsheet's own format, and otherwise far less."""
    cells = agents.cells(FAILURE)
    if not any("%" in heading and "fail" in heading.lower() for heading in agents.headings):
        return
    for row, cell in enumerate(cells):
        if cell.strip("0.,") and not cell.endswith("%"):
            template = _(
                "It is unclear whether “%(text)s” is a percentage. Take the percent sign out of "
                "the heading, and write each chance like 0.5 or 50%%."
            )
            raise agents.refusal(row, template, text=excerpt(cell))


def _refuse_further_partners(rows: Columns) -> None:
    """A column “partner 2” may hold teammates or other choices, and must not be passed over."""
    for heading in rows.others:
        if re.fullmatch(r"(partner|delegatee)s? ?\d+", heading_key(heading)) and rows.has(heading):
            template = _(
                "Move “%(name)s” into one column “partners”. Join partners who are all needed "
                "with +, and give each other choice its own row."
            )
            raise rows.refusal(None, template, name=excerpt(heading))


def _teams(rows: Columns, names: list[str], listed_in: str) -> dict[str, list[list[str]]]:
    known = {folded(name): name for name in names}
    teams: dict[str, list[list[str]]] = {}
    seen: set[tuple[str, frozenset[str]]] = set()
    partners: Counter[str] = Counter()
    places = rows.places("agent", names, listed_in)
    for row, (place, cell) in enumerate(zip(places, rows.cells("partners"), strict=True)):
        if not cell:  # An agent at the end of a chain may be listed all the same.
            continue
        agent = names[place]
        written = _split(cell, known)
        partners[agent] += len(written)
        if partners[agent] > MOST_PARTNERS:
            template = _("The choices of “%(name)s” name more than %(most)s partners in all.")
            raise rows.refusal(row, template, name=excerpt(agent), most=MOST_PARTNERS)
        team = [_partner(rows, row, name, known) for name in written]
        if len(set(team)) < len(team):
            raise rows.refusal(row, _("The same partner is named twice in this row."))
        if (agent, frozenset(team)) in seen:
            template = _("“%(name)s” already has this choice. Remove one of the two rows.")
            raise rows.refusal(row, template, name=excerpt(agent))
        seen.add((agent, frozenset(team)))
        teams.setdefault(agent, []).append(team)
    if not teams:
        raise rows.refusal(None, _("No row names a partner, so no work is handed on."))
    return teams


def _split(cell: str, known: Mapping[str, str]) -> list[str]:
    """“Parks and roads” is one partner if an agent has that name, and otherwise two."""
    names: list[str] = []
    for part in cell.split("+", MOST_PARTNERS):
        pieces = re.split(r"(?i)&|\band\b", part)
        is_team = folded(part) not in known and all(folded(piece) in known for piece in pieces)
        names += pieces if is_team else [part]
    return [name.strip() for name in names]


def _partner(rows: Columns, row: int, name: str, known: Mapping[str, str]) -> str:
    if folded(name) in known:
        return known[folded(name)]
    values = {"name": excerpt(name)}
    template = _(
        "“%(name)s” is not one of the agents. Join partners who are all needed with +, "
        "and give each other choice its own row."
    )
    is_list = re.search(r"(?i)[,;/|]|\bor\b", name)
    if not is_list and (near := get_close_matches(folded(name)[:200], known, 1)):
        values["near"] = excerpt(known[near[0]])
        template = _("“%(name)s” is not one of the agents. Is it “%(near)s”?")
    raise rows.refusal(row, template, **values)
