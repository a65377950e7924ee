from random import Random

import pytest

from lab.evacuation.engine.drills import Move
from lab.evacuation.engine.learning import Learner
from lab.evacuation.engine.senses import AHEAD, DISCRETISER, LEFT, SITUATIONS, WAIT
from lab.evacuation.engine.settings import Rewards, Settings
from tests.lab.evacuation.rooms import CORRIDOR, drill, room_of


@pytest.mark.parametrize(
    ("other", "seen"),
    [
        ((5, 4), {"ahead": "blocked"}),
        ((6, 4), {"ahead": "near"}),
        ((7, 4), {}),
        ((5, 3), {"ahead_left": "blocked"}),
        ((6, 5), {"ahead_right": "near"}),
        ((4, 2), {"left": "near"}),
        ((4, 5), {"right": "blocked"}),
        ((3, 4), {}),
    ],
)
def test_someone_facing_east_sees_people_and_pillars_alike(other, seen):
    hall = ("room,0,0,5,4.5", "exit,5,0,0,4.5")
    pillar = f"pillar,{other[0] / 2},{other[1] / 2},0.5,0.5"
    for room, starts in ((room_of(*hall), [(4, 4), other]), (room_of(*hall, pillar), [(4, 4)])):
        move = min(next(drill(room, starts, lambda view: WAIT)))
        facts = DISCRETISER.named(SITUATIONS[move.view])
        assert {k: v for k, v in facts.items() if v not in ("clear", "no")} == seen


def test_walking_straight_out():
    moves = [move for (move,) in drill(room_of(*CORRIDOR), [(0, 1)], lambda view: AHEAD)]
    assert [move.nearer for move in moves] == [1] * 7
    assert [move.next_view is None for move in moves] == [False] * 6 + [True]
    assert [SITUATIONS[move.view][0] for move in moves] == ["no"] * 5 + ["yes"] * 2


def test_walking_into_a_wall_until_time_is_up():
    room = room_of(*CORRIDOR, "start,0,0,0.5,0.5")
    moves = [move for (move,) in drill(room, [(0, 0)], lambda view: LEFT)]
    assert len(moves) == 3 * 7 + 1
    assert {(m.collided, m.nearer, room.grid.place(m.square)) for m in moves} == {(True, 0, (0, 0))}


def test_of_two_at_one_square_of_exit_either_may_be_first():
    room, winners = room_of("room,0,0,2,1.5", "exit,2,0.5,0,0.5"), set()
    for seed in range(8):
        first, second = next(drill(room, [(2, 0), (2, 2)], lambda view: AHEAD, seed))
        assert (first.next_view, first.collided, second.collided) == (None, False, True)
        winners.add(first.person)
    assert winners == {0, 1}


@pytest.mark.parametrize("seed", range(5))
def test_people_moving_at_random_never_share_a_square_or_enter_a_pillar(seed):
    room, chance = room_of(*CORRIDOR, "pillar,2,0.5,0.5,0.5"), Random(seed)
    inside = set(range(6))
    starts = [(x, y) for x in range(2) for y in range(3)]
    for moves in drill(room, starts, lambda view: chance.randrange(7), seed):
        assert {move.person for move in moves} == inside
        assert len({move.square for move in moves} & room.floor) == len(inside)
        inside -= {move.person for move in moves if move.square in room.exits}


def test_the_update_by_hand():
    learner = Learner(Settings(learning_rate=0.5, discount=0.8), Rewards(4, 2, 3), Random(0))
    learner.learn(Move(0, 1, AHEAD, 0, False, 1.0, None))
    assert learner.worth[1][AHEAD] == 0.5 * (4 + 3)
    for expected in (0.4, 0.6):  # Half way to −2 + 0.8 × 3.5, twice.
        learner.learn(Move(0, 2, LEFT, 0, True, 0.0, 1))
        assert learner.worth[2][LEFT] == pytest.approx(expected)
    assert learner.policy()[1:3] == [AHEAD, LEFT]


def test_nothing_is_preferred_before_learning():
    policy = Learner(Settings(), Rewards(1, 1, 1), Random(0)).policy()
    assert max(map(policy.count, range(7))) < len(policy) / 4


@pytest.mark.parametrize(
    ("mix", "expected"),
    [
        ("equal", (3, 5, 7)),
        ("no_exit", (0, 5, 7)),
        ("half_collision", (3, 2.5, 7)),
        ("double_distance", (3, 5, 14)),
    ],
)
def test_a_mix_changes_one_reward(mix, expected):
    assert Settings(exit_reward=3, collision_penalty=5, distance_reward=7).rewards(mix) == expected
