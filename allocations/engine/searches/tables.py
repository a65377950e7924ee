"""Seating: exact for a small party, and a tabu search for a large one."""

import time
from dataclasses import dataclass

import numpy as np

from allocations.engine.model import Found, Goal, Helper
from allocations.engine.searches.friendship_bound import most_friendship
from allocations.engine.searches.subsets import LARGEST, NEVER, Scores, best_split, sums

MOST_EXACT = 16
MOST_TABLES_EXACT = 8
PATIENCE = 100
"""Steps per guest without a better plan, after which the search ends."""
LEASH = 4
"""Steps per guest without a better plan, after which it goes back to the best."""


@dataclass
class Party:
    seats: Scores
    pairs: Scores
    """What two guests gain by sharing a table. Symmetric."""
    places: Scores
    """What a guest gains by sitting at a table."""
    together: list[tuple[int, int]]
    apart: list[tuple[int, int]]
    fixed: list[tuple[int, int]]


def seat(guests: list[str], tables: dict[str, int], goal: Goal, deadline: float) -> Found:
    party = _party(guests, tables, goal)
    if party is None:
        return Found(None, exact=False)
    exact = len(guests) <= MOST_EXACT and len(tables) <= MOST_TABLES_EXACT
    names = list(tables)
    ceiling = None
    if exact:
        at = _exactly(party)
    else:
        likings = party.pairs // goal.per_unit
        soon = (2 * time.monotonic() + deadline) / 3
        ceiling = most_friendship(likings, max(tables.values()), party.together, party.apart, soon)
        before = {decision[0]: decision[1] for decision in goal.before}
        start = [names.index(before[g]) if before.get(g) in tables else -1 for g in guests]
        at = _by_tabu(party, start, deadline)
    if at is None:
        return Found(None, exact, ceiling)
    chosen = frozenset((guest, names[t]) for guest, t in zip(guests, at, strict=True))
    return Found(chosen, exact, ceiling)


def _party(guests: list[str], tables: dict[str, int], goal: Goal) -> Party | None:
    """None where the goal is more than these searches can express."""
    span = goal.per_unit * sum(map(abs, goal.gains.values())) + goal.per_change * len(guests)
    if span >= LARGEST // 4:
        return None
    guest_at = {guest: place for place, guest in enumerate(guests)}
    table_at = {table: place for place, table in enumerate(tables)}
    party = Party(
        np.array(list(tables.values())),
        np.zeros((len(guests), len(guests)), np.int64),
        np.zeros((len(guests), len(tables)), np.int64),
        together=[],
        apart=[],
        fixed=[],
    )
    for pair, gain in goal.gains.items():
        assert isinstance(pair, Helper)
        one, other = map(guest_at.__getitem__, pair.of)
        party.pairs[one, other] = party.pairs[other, one] = gain * goal.per_unit
    for guest, table in goal.before:
        if guest in guest_at and table in table_at:
            party.places[guest_at[guest], table_at[table]] = goal.per_change
    for rule in goal.rules:
        match rule.key:
            case ("with", guest, friend):
                party.together.append((guest_at[guest], guest_at[friend]))
            case ("without" | "apart", guest, friend):
                party.apart.append((guest_at[guest], guest_at[friend]))
            case ("table", guest, table):
                party.fixed.append((guest_at[guest], table_at[table]))
            case ("seated",) | ("seats", _):
                pass
            case _:
                return None
    return party


def _exactly(party: Party) -> list[int] | None:
    guests = len(party.pairs)
    subsets = np.arange(1 << guests)
    within = np.zeros(1, np.int64)
    for guest in range(guests):
        within = np.concatenate([within, within + sums(party.pairs[guest, :guest])])
    fine = np.ones(len(subsets), bool)
    for one, other in party.together:
        fine &= (subsets >> one ^ subsets >> other) & 1 == 0
    for one, other in party.apart:
        fine &= subsets >> one & subsets >> other & 1 == 0
    scores = []
    for table, seats in enumerate(party.seats):
        fits = fine & (np.bitwise_count(subsets) <= seats)
        for guest, own in party.fixed:
            fits &= subsets >> guest & 1 == (own == table)
        scores.append(np.where(fits, within + sums(party.places[:, table]), NEVER))
    split = best_split(scores)
    if split is None:
        return None
    return [next(t for t, at in enumerate(split) if at >> guest & 1) for guest in range(guests)]


def _by_tabu(party: Party, start: list[int], deadline: float) -> list[int] | None:
    """Guests who must sit together move as one. Other broken rules cost a fine that adapts."""
    from scipy.sparse.csgraph import connected_components

    guests, tables = party.places.shape
    if party.seats.sum() < guests:
        return None
    bonds = np.zeros((guests, guests))
    for one, other in party.together:
        bonds[one, other] = 1
    number, unit_of = connected_components(bonds, directed=False)
    belongs = np.eye(number)[unit_of]
    sizes = belongs.sum(axis=0)
    pairs, places = belongs.T @ party.pairs @ belongs, belongs.T @ party.places
    np.fill_diagonal(pairs, 0)
    feuds, barred = np.zeros_like(pairs), np.zeros_like(places)
    for one, other in party.apart:
        if unit_of[one] == unit_of[other]:
            return None
        feuds[unit_of[one], unit_of[other]] = feuds[unit_of[other], unit_of[one]] = 1
    for guest, table in party.fixed:
        barred[unit_of[guest]] += np.arange(tables) != table

    lot = np.random.default_rng(0)
    units = np.arange(number)
    at, load = np.zeros(number, int), np.zeros(tables)
    wanted = dict(zip(unit_of, start, strict=True))
    for unit in sorted(units, key=lambda unit: (wanted[unit] < 0, -sizes[unit])):
        at[unit] = wanted[unit] if wanted[unit] >= 0 else np.argmax(party.seats - load)
        load[at[unit]] += sizes[unit]
    sitting = np.eye(tables)[at]
    liking, trouble = pairs @ sitting + places, feuds @ sitting + barred
    growth = sizes[None, :] - sizes[:, None]
    resting = np.zeros((number, tables))
    least_fine = max(np.abs(pairs).max(), 1) / 4
    fine, most_fine = least_fine * 4, (np.abs(pairs).sum() + places.sum() + 1) * 4
    best, most, step, improved = None, -np.inf, 0, 0
    while step - improved < PATIENCE * guests and time.monotonic() < deadline:
        step += 1
        if best is not None and (step - improved) % (LEASH * guests) == 0:
            at, sitting = best.copy(), np.eye(tables)[best]
            liking, trouble = pairs @ sitting + places, feuds @ sitting + barred
            load = sizes @ sitting
        over = np.maximum(load - party.seats, 0)
        if over.any() or trouble[units, at].any():
            fine = min(fine * 1.2, most_fine)
        else:
            fine = max(fine / 1.1, least_fine)
            if (score := (liking + places)[units, at].sum() / 2) > most:
                best, most, improved = at.copy(), score, step
        worth = liking - fine * trouble
        gain = worth - worth[units, at][:, None]
        gain[resting > step] = gain[units, at] = -np.inf
        excess = (load - party.seats)[at]
        leaving = np.maximum(excess - sizes, 0) - over[at]
        arriving = np.maximum(load - party.seats + sizes[:, None], 0) - over
        moves = gain - fine * (leaving[:, None] + arriving)
        half = gain[:, at] - pairs
        half += fine * (feuds + over[at, None] - np.maximum(excess[:, None] + growth, 0))
        swaps = half + half.T
        if max(moves.max(), swaps.max()) == -np.inf:
            continue
        if moves.max() >= swaps.max():
            changes = [divmod(lot.choice(np.flatnonzero(moves == moves.max())), tables)]
        else:
            one, other = divmod(lot.choice(np.flatnonzero(swaps == swaps.max())), number)
            changes = [(one, at[other]), (other, at[one])]
        for unit, table in changes:
            resting[unit, at[unit]] = step + lot.integers(5, 10 + number // 2)
            for side, sign in ((at[unit], -1), (table, 1)):
                liking[:, side] += sign * pairs[unit]
                trouble[:, side] += sign * feuds[unit]
                load[side] += sign * sizes[unit]
            at[unit] = table
    return None if best is None else _relabelled(party, best[unit_of])


def _relabelled(party: Party, at: Scores) -> list[int]:
    """The same groups, at the tables where the fewest guests have to move."""
    from scipy.optimize import linear_sum_assignment

    sitting = np.eye(len(party.seats))[at]
    kept = sitting.T @ party.places
    kept[sitting.sum(axis=0)[:, None] > party.seats] = -np.inf
    for guest, table in party.fixed:
        kept[at[guest], np.arange(len(party.seats)) != table] = -np.inf
    _groups, tables = linear_sum_assignment(kept, maximize=True)
    return [int(table) for table in tables[at]]
