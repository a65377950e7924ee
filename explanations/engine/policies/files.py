"""Trajectories from a table, and a discretiser from TOML. Neither file can hold code."""

import math
import re
import tomllib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from operator import itemgetter
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, ValidationError

from explanations.engine.policies.discretisers import Discretiser, Predicate, not_one_of
from explanations.engine.policies.trajectories import Trajectory
from foundation.messages import InputError, Message, _
from foundation.tables import Table, plain_words, read_table
from foundation.tables.table import Number
from foundation.tables.text import decode, excerpt, storable

MAX_DISCRETISER_BYTES = 1_000_000
MAX_DOTS_IN_A_LINE = 2_000
MAX_PREDICATES = 40
MAX_VALUES = 50
MAX_SITUATIONS = 20_000
ROLES = ("episode", "step", "action", "reward")
THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")


class PredicateSpec(BaseModel):
    model_config = ConfigDict(extra="forbid")

    column: str = ""
    cuts: Annotated[list[FiniteFloat], Field(max_length=MAX_VALUES - 1)] = []
    values: Annotated[dict[str, str], Field(max_length=MAX_VALUES)] = {}


class DiscretiserSpec(BaseModel):
    model_config = ConfigDict(extra="forbid")

    predicates: Annotated[dict[str, PredicateSpec], Field(min_length=1, max_length=MAX_PREDICATES)]
    actions: dict[str, str] = {}


@dataclass(frozen=True)
class Recording:
    discretiser: Discretiser
    trajectories: list[Trajectory]
    has_rewards: bool
    notes: Sequence[Message]


def read_discretiser(data: bytes) -> DiscretiserSpec:
    text = decode(data)
    # tomllib's time and memory grow with the square of the number of parts in a dotted key.
    if sum(line.count(".") ** 2 for line in text.split("\n")) > MAX_DOTS_IN_A_LINE**2:
        raise InputError(_("The file has too many full stops to be a discretiser."))
    try:
        parsed = tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # A number of 4,301 digits is a plain ValueError.
        raise InputError(_("This cannot be read as TOML: %(why)s."), why=excerpt(error)) from None
    try:
        spec = DiscretiserSpec.model_validate(parsed)
    except ValidationError as error:
        first = error.errors()[0]
        place = excerpt(".".join(map(str, first["loc"])))
        raise InputError(_("%(place)s: %(why)s."), place=place, why=first["msg"]) from None
    storable("".join(chain(*spec.actions.items())))
    for name, predicate in spec.predicates.items():
        storable("".join(chain([name, predicate.column], *predicate.values.items())))
        if predicate.cuts:
            _banded(name, predicate, 0)
    return spec


def read_trajectories(
    data: bytes, filename: str, spec: DiscretiserSpec | None = None, *, needs_actions: bool = True
) -> Recording:
    """One row a step. Without a discretiser, each further column is a predicate as it stands."""
    table = read_table(data, filename, known=ROLES)
    columns = _Columns(table)
    episodes = columns.words("episode")
    actions = columns.words("action", may_be_empty=True) if needs_actions else [""] * len(episodes)
    spec = spec or _column_by_column(table)
    predicates, readings = [], []
    for place, (name, described) in enumerate(spec.predicates.items()):
        column = described.column or name
        cells: Sequence[object]
        if described.cuts:
            predicate, cells = _banded(name, described, place), columns.numbers(column)
        else:
            cells = words = columns.words(column, known=list(described.values))
            values = described.values or {word: f"{name} is {word}" for word in sorted(set(words))}
            predicate = Predicate(name, values, itemgetter(place))
        predicates.append(predicate)
        readings.append(cells)
    spelt = {_folded(action): action for action in actions}
    named = {spelt.get(_folded(action), action): words for action, words in spec.actions.items()}
    discretiser = Discretiser(predicates, named)
    situations = [discretiser(row) for row in zip(*readings, strict=True)]
    if len(set(situations)) > MAX_SITUATIONS:
        template = _("There are over %(most)s situations. Use fewer predicates, or fewer cuts.")
        raise InputError(template, most=MAX_SITUATIONS)

    rewards = columns.numbers("reward", empty=0) if "reward" in columns else None
    trajectories = []
    for rows in _episodes(columns, episodes):
        for row in rows[:-1] or rows:
            if needs_actions and not actions[row]:
                template = _("The action is missing. Only the row that ends an episode has none.")
                raise InputError(template, line=table.rows[row].line)
        taken = tuple(actions[row] for row in rows if actions[row])
        reward = math.fsum(rewards[row] for row in rows) if rewards else 0.0
        trajectories.append(Trajectory(tuple(situations[row] for row in rows), taken, reward))
    return Recording(discretiser, trajectories, rewards is not None, table.notes)


def _column_by_column(table: Table) -> DiscretiserSpec:
    names = [heading for heading in table.header.cells if plain_words(heading) not in ROLES]
    if not 1 <= len(names) <= MAX_PREDICATES:
        template = _("Give 1 to %(most)s columns that describe the state, or a discretiser.")
        raise InputError(template, most=MAX_PREDICATES, line=table.header.line)
    if "" in names:
        template = _("A column has no heading. Give it one, or remove it.")
        raise InputError(template, line=table.header.line)
    return DiscretiserSpec(predicates={name: PredicateSpec() for name in names})


def _banded(name: str, spec: PredicateSpec, place: int) -> Predicate:
    cuts = [f"{cut:.15g}" for cut in spec.cuts]
    sides = [(f"{name} is below {cut}", f"{name} is at least {cut}") for cut in cuts]
    between = {f"{a}..{b}": f"{name} is from {a} to below {b}" for a, b in pairwise(cuts)}
    values = {f"..{cuts[0]}": sides[0][0], **between, f"{cuts[-1]}..": sides[-1][1]}
    return Predicate.bands(name, itemgetter(place), spec.cuts, spec.values or values, sides=sides)


def _episodes(columns: "_Columns", episodes: Sequence[str]) -> list[list[int]]:
    """Each episode's rows, in the order of `step` or else of the file."""
    found: dict[str, list[int]] = {}
    for row, episode in enumerate(episodes):
        found.setdefault(episode, []).append(row)
    if "step" in columns:
        steps = columns.numbers("step")
        for rows in found.values():
            rows.sort(key=steps.__getitem__)
            for before, after in pairwise(rows):
                if steps[before] == steps[after]:
                    template = _("This episode has this step already, on line %(other)s.")
                    raise InputError(template, other=columns.line(before), line=columns.line(after))
    return list(found.values())


def _folded(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold()


class _Columns:
    def __init__(self, table: Table) -> None:
        if not table.rows:
            raise InputError(_("There are headings, but no steps below them."))
        self.table = table
        self.headings = [plain_words(heading) for heading in table.header.cells]

    def __contains__(self, name: str) -> bool:
        return plain_words(name) in self.headings

    def line(self, row: int) -> int:
        return self.table.rows[row].line

    def cells(self, name: str, may_be_empty: bool) -> list[str]:
        found = self.headings.count(plain_words(name))
        if found != 1:
            template = (
                _("More than one column is headed “%(name)s”.")
                if found
                else _("No column is headed “%(name)s”.")
            )
            raise InputError(template, name=excerpt(name), line=self.table.header.line)
        place = self.headings.index(plain_words(name))
        cells = [row.cells[place] for row in self.table.rows]
        if not may_be_empty and "" in cells:
            line = self.line(cells.index(""))
            raise InputError(_("“%(name)s” is empty."), name=excerpt(name), line=line)
        return cells

    def words(self, name: str, known: Sequence[str] = (), may_be_empty: bool = False) -> list[str]:
        """Cells that differ only in case or width are one word, spelt as known or first met."""
        cells, spelt = self.cells(name, may_be_empty), {_folded(word): word for word in known}
        for row, cell in enumerate(cells):
            if _folded(cell) not in spelt:
                if known:
                    cause = not_one_of(cell, known).cause
                    raise InputError(cause.template, line=self.line(row), **cause.values)
                spelt[_folded(cell)] = str(cell)
        if name != "episode" and len(spelt.keys() - {""}) > MAX_VALUES:
            template = _(
                "“%(name)s” has over %(most)s different values. A number that describes the "
                "state needs cuts, in a discretiser."
            )
            raise InputError(template, name=excerpt(name), most=MAX_VALUES)
        return [spelt[_folded(cell)] for cell in cells]

    def numbers(self, name: str, empty: float | None = None) -> list[float]:
        cells = self.cells(name, may_be_empty=empty is not None)
        commas = [row for row, cell in enumerate(cells) if "," in cell]
        points = any("." in cell and not isinstance(cell, Number) for cell in cells)
        if commas and (points or all(THOUSANDS.fullmatch(cells[row]) for row in commas)):
            template = _(
                "The comma in “%(text)s” could mark thousands or decimals. Write the numbers "
                "of this column like 1234.5."
            )
            raise InputError(template, text=excerpt(cells[commas[0]]), line=self.line(commas[0]))
        numbers = []
        for row, cell in enumerate(cells):
            try:
                number = float(cell.replace(",", ".").replace("−", "-") or empty or 0)
            except ValueError:
                number = math.nan
            if not abs(number) < 1e100:
                template = _("“%(text)s” under “%(name)s” is not a number that we can use.")
                values = {"text": excerpt(cell), "name": excerpt(name)}
                raise InputError(template, line=self.line(row), **values)
            numbers.append(number)
        return numbers
