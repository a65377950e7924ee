"""The rules against a count by hand, and the abstract model against exact probabilities."""

from collections import Counter
from itertools import product
from math import prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binom

from lab.teams.engine import abstract
from lab.teams.engine.agents import Agent
from lab.teams.engine.settings import Settings
from lab.teams.engine.voting import decide


def by_hand(answers, rule):
    rankings = [Counter(member) for member in answers]
    named = set().union(*rankings)

    def points(ours, theirs):
        return 1 if ours > theirs else 0.5 if ours == theirs else 0

    def prefer(a, b):
        return sum(ranking[a] > ranking[b] for ranking in rankings)

    if rule == "borda":
        scores = {a: sum(points(r[a], r[b]) for r in rankings for b in named - {a}) for a in named}
    else:
        scores = {a: sum(points(prefer(a, b), prefer(b, a)) for b in named - {a}) for a in named}
    return {action for action in named if scores[action] == max(scores.values())}


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 999), st.integers(1, 10), st.integers(1, 20), st.integers(2, 9))
def test_rules_choose_a_winner_of_the_count_by_hand(seed, members, samples, actions):
    chance = np.random.default_rng(seed)
    answers = chance.integers(actions, size=(6, members, samples)) * 7
    for rule in ("borda", "copeland", "sampled_plurality"):
        chosen, firsts = decide(answers, rule, chance)
        for given_, winner, tops in zip(answers.tolist(), chosen, firsts.tolist(), strict=True):
            for member, top in zip(given_, tops, strict=True):
                assert member.count(top) == max(map(member.count, member))
            if rule == "sampled_plurality":
                assert tops.count(winner) == max(map(tops.count, tops))
            else:
                assert winner in by_hand(given_, rule)


def test_the_three_rules_can_all_disagree():
    # 0 has most first places, 1 beats every rival, and 2 is never far down.
    orders = [(0, 1, 2, 3)] * 1 + [(0, 2, 3, 1)] * 3 + [(1, 2, 3, 0)] * 3 + [(3, 1, 2, 0)] * 2
    answers = np.array([[np.repeat(order, [4, 3, 2, 1]) for order in orders]])
    chance = np.random.default_rng(0)
    winners = [decide(answers, r, chance)[0][0] for r in ("sampled_plurality", "copeland", "borda")]
    assert winners == [0, 1, 2]


def test_a_tie_favours_neither_the_first_action_nor_the_first_member():
    answers = np.tile([[0], [5]], (2000, 1, 1))
    chosen, _ = decide(answers, "plurality", np.random.default_rng(0))
    assert (chosen == 0).mean() == pytest.approx(0.5, abs=0.04)


def exact(chances):
    """Of choosing action 0, given each member's chance of each action."""
    total = 0
    for votes in product(range(len(chances[0])), repeat=len(chances)):
        counted = Counter(votes)
        tied = [action for action in counted if counted[action] == max(counted.values())]
        total += (0 in tied) / len(tied) * prod(c[v] for c, v in zip(chances, votes, strict=True))
    return total


@pytest.mark.parametrize("actions", [2, 5])
def test_the_abstract_model_matches_exact_probabilities(actions):
    agents = [Agent("weak", 0.4, 0.2), Agent("best", 0.6, 0.7), Agent("fair", 0.5, 0.9)]
    asked = Settings(members=3, actions=actions, attempts=1600, decisions=25, needed=0.56)
    teams = abstract.contest(asked, agents, 1, lambda *_: None).teams

    def spread(accuracy):
        return np.array([accuracy] + [(1 - accuracy) / (actions - 1)] * (actions - 1))

    copies = [[0.7 * favourite + 0.3 * spread(0.6)] * 3 for favourite in np.eye(actions)]
    expected = {
        "alone": 0.6,
        "diverse": exact([spread(0.6), spread(0.5), spread(0.4)]),
        "uniform": spread(0.6) @ list(map(exact, copies)),
    }
    assert teams["uniform"].members == ["best"] * 3
    for kind, right in expected.items():
        record = teams[kind].record
        assert (record.chosen == 0).mean() == pytest.approx(right, abs=0.01)
        # 0.56 × 25 is just over 14 in floats, and 14 must be enough.
        assert record.succeeded.mean() == pytest.approx(binom.sf(13, 25, right), abs=0.04)
