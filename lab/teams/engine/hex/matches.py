"""A tournament finds the best player. Then each team plays against it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from lab.engine.model import Progress
from lab.teams.engine.hex.board import OWN, Boards, is_joined, turned
from lab.teams.engine.hex.players import PLAYERS, moves
from lab.teams.engine.record import Contest, Record, Team, Whole, joined, line_ups
from lab.teams.engine.settings import Settings
from lab.teams.engine.voting import decide

GAMES_AT_ONCE = 100
SEARCHES_AT_ONCE = 1000
MOST_QUALIFYING_GAMES = 100
"""For each pair of players."""


@dataclass(frozen=True)
class Side:
    members: Sequence[str]
    rule: str = "plurality"
    asks: int = 1

    def vote(self, boards: Boards, chance: Generator) -> tuple[Whole, Whole]:
        answers = np.empty((boards.shape[2], len(self.members), self.asks), np.int64)
        for player, copies in Counter(self.members).items():
            found = moves(player, boards, copies * self.asks, chance)
            answers[:, np.array(self.members) == player] = found.reshape(-1, copies, self.asks)
        return decide(answers, self.rule, chance)


@dataclass(frozen=True)
class Match:
    record: Record
    first_game: Sequence[int]
    """Its cells in the order played, from the team's opening stone."""


def contest(
    settings: Settings, seed: int, progress: Progress
) -> tuple[Contest, dict[str, Sequence[int]]]:
    """With each team's first game."""
    pairs, chance = list(combinations(PLAYERS, 2)), np.random.default_rng(seed)
    qualifying = min(settings.attempts, MOST_QUALIFYING_GAMES)
    finished, in_all = 0, len(pairs) * qualifying + 3 * settings.attempts

    def tick(games: int) -> None:
        nonlocal finished
        finished += games
        progress(finished, in_all)

    def against(team: Side, rival: str, games: int) -> Match:
        # The systems that Circuit solves are too narrow to gain from threads.
        with threadpool_limits(1):
            return match(team, Side([rival]), settings.side, games, chance.spawn(1)[0], tick)

    wins = dict.fromkeys(PLAYERS, 0)
    for one, other in pairs:
        won = int(against(Side([one]), other, qualifying).record.succeeded.sum())
        wins[one] += won
        wins[other] += qualifying - won
    best_first = sorted(wins, key=lambda player: -wins[player])
    teams, first_games = {}, {}
    for kind, members in line_ups(best_first[: settings.kinds], settings.members).items():
        team = Side(members) if kind == "alone" else Side(members, settings.rule, settings.asks)
        played = against(team, best_first[0], settings.attempts)
        teams[kind], first_games[kind] = Team(members, played.record), played.first_game
    strengths = {name: wins[name] / (qualifying * (len(PLAYERS) - 1)) for name in best_first}
    return Contest(strengths, teams), first_games


def match(
    team: Side, rival: Side, side: int, games: int, chance: Generator, tick: Callable[[int], None]
) -> Match:
    """The sides open in turn, with a stone placed by lot. `tick` hears of games that end."""
    batch = min(GAMES_AT_ONCE, SEARCHES_AT_ONCE // (len(team.members) * team.asks))
    parts = [
        _play(team, rival, side, np.arange(first, min(first + batch, games)) % 2 == 0, chance, tick)
        for first in range(0, games, batch)
    ]
    return Match(joined([part.record for part in parts]), parts[0].first_game)


def _play(
    team: Side,
    rival: Side,
    side: int,
    team_opens: NDArray[np.bool_],
    chance: Generator,
    tick: Callable[[int], None],
) -> Match:
    games = np.arange(len(team_opens))
    boards = np.zeros((side, side, len(games)), np.int8)
    openings = chance.integers(side**2, size=len(games))
    boards[*np.divmod(openings, side), games] = np.where(team_opens, OWN, -OWN)
    going, won = np.ones(len(games), bool), np.zeros(len(games), bool)
    first_game, decisions = [int(openings[0])], []
    made = np.zeros(len(games), np.int64)
    teams_turn, moving = False, games[team_opens]
    while going.any():
        if len(moving):
            seen = boards[..., moving] if teams_turn else turned(boards[..., moving])
            chosen, votes = (team if teams_turn else rival).vote(seen, chance)
            rows, columns = np.divmod(chosen, side)
            seen[rows, columns, np.arange(len(moving))] = OWN
            boards[..., moving] = seen if teams_turn else turned(seen)
            if teams_turn:
                decisions.append((moving, made[moving], votes, chosen))
                made[moving] += 1
            if moving[0] == 0:
                first_game.append(int(chosen[0] if teams_turn else columns[0] * side + rows[0]))
            ended = moving[is_joined(seen == OWN)]
            going[ended], won[ended] = False, teams_turn
            tick(len(ended))
        teams_turn, moving = not teams_turn, games[going]
    attempt, step, votes, chosen = map(np.concatenate, zip(*decisions, strict=True))
    return Match(Record(attempt, step, votes, chosen, won), first_game)
