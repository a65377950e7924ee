import json
import warnings
from random import Random

import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec
from typer.testing import CliRunner

from cmas_site.cli import app
from explanations.engine.policies.graph import PolicyGraph
from explanations.engine.teams.asking import ask
from explanations.engine.teams.missions import Missions
from explanations.engine.teams.plans import Wish
from explanations.engine.teams.playing import Player, record_team
from explanations.engine.teams.rescue.explaining import DISCRETISER, TEAM, missions, player
from explanations.engine.teams.rescue.learning import learn, shipped
from explanations.engine.teams.rescue.world import Rescue
from foundation.messages import InputError


def test_the_world_passes_pettingzoos_own_tests():
    with warnings.catch_warnings(action="error"):
        parallel_api_test(Rescue(), num_cycles=70)
        parallel_seed_test(Rescue, num_cycles=70)


def test_the_shipped_team_nearly_always_finishes_and_keeps_the_worlds_rules():
    seen = missions()
    assert seen.finished >= 0.99 * seen.histories.total()
    for history in seen.histories:
        crews = {deed.task: deed.agents for deeds in history for deed in deeds}
        assert all(len(crew) >= 2 for task, crew in crews.items() if task != "gas")
        assert "c" in crews.get("fire", "c")
        assert "a" in crews.get("person", "a")
    assert not seen.following((Wish("person"), Wish("rubble")))


def test_learning_is_seeded_and_beats_moving_at_random():
    assert learn(10, seed=1) == learn(10, seed=1) != learn(10, seed=2)
    chance = Random(0)

    def reward(policy):
        return sum(each.reward for each in record_team(Rescue(), policy, DISCRETISER, 40))

    assert reward(learn(600)) > 1.5 * reward(lambda robot, seen: chance.randrange(5))


def test_turn_by_turn_and_parallel_worlds_record_the_same_missions():
    together = list(record_team(Rescue(), shipped(), DISCRETISER, 10))
    in_turns = list(record_team(parallel_to_aec(Rescue()), shipped(), DISCRETISER, 10))
    for one, other in zip(together, in_turns, strict=True):
        assert one.situations == other.situations[::3]
        assert sum(one.actions, ()) == sum(other.actions, ())
        assert one.reward == other.reward >= 7
    assert PolicyGraph(together).steps == sum(len(each.actions) for each in together)


@pytest.mark.parametrize("world", [Rescue, lambda: parallel_to_aec(Rescue())])
def test_a_resumed_episode_has_the_same_past_and_another_future(world):
    playing = Player(world(), shipped(), DISCRETISER)
    moment = list(playing.play(3))[6]
    futures = [list(playing.resume(moment, seed)) for seed in (1, 1, 2, 3, 4)]
    ends = [future[-1].trajectory for future in futures]
    assert ends[0] == ends[1]
    assert len(set(ends)) > 2
    assert {end.situations[:7] for end in ends} == {moment.trajectory.situations}
    # Resuming what was itself resumed must repeat both runs of luck.
    assert list(playing.resume(futures[2][-1], 9)) == []


def test_a_world_that_ignores_its_seed_is_not_resumed():
    class Forgetful(Rescue):
        def reset(self, seed=None, options=None):
            self.resets = getattr(self, "resets", 0) + 1
            return super().reset(self.resets)

    playing = Player(Forgetful(), shipped(), DISCRETISER)
    with pytest.raises(InputError, match="cannot be resumed"):
        playing.resume(list(playing.play(0))[-1], 1)


def test_guided_sampling_finds_real_plans_that_the_record_lacks_and_leaves_it_alone():
    few = Missions.watch(TEAM, player(), 15)
    before = few.histories.copy(), {h: len(kept) for h, kept in few.bookmarks.items()}
    common = [h for h, _count in missions().histories.most_common(20) if h not in few.histories]
    plan = tuple(Wish(*deed) for (deed,) in common[0])
    assert not ask(few, plan).is_seen
    answer = ask(few, plan, player())
    assert (answer.is_seen, answer.followed, answer.nearest) == (True, 0, common[0])
    assert answer == ask(few, plan, player())
    assert before == (few.histories, {h: len(kept) for h, kept in few.bookmarks.items()})


def test_the_commands_read_a_table_of_trajectories(tmp_path):
    table = tmp_path / "runs.csv"
    table.write_text(
        "Episode;Dig done;Lift done;Ann at dig;Bo at dig;Bo at lift\n"
        "1;FALSE;0;Yes;No;No\n1;TRUE;0;Yes;Yes;No\n1;TRUE;1;No;No;Yes\n"
    )

    def run(*arguments):
        return CliRunner().invoke(app, ["team", *arguments, "--file", str(table), "--json"])

    assert json.loads(run("summary").stdout)["steps"] == [
        {"step": 1, "task": "dig", "agents": ["ann", "bo"]},
        {"step": 2, "task": "lift", "agents": ["bo"]},
    ]
    found = json.loads(run("ask", "dig, lift by ann").stdout)
    assert (found["seen"], found["failing_step"], found["sampled"]) == (False, 2, 0)
    for text, cause in [
        ("episode,dig_done\n1,yes\n", "AGENT_at_dig"),
        ("episode,dig_done,a_at_dig\n1,maybe,no\n", "must be yes or no"),
        ("episode,speed\n1,slow\n", "There are no tasks"),
    ]:
        table.write_text(text)
        refused = run("summary")
        assert (refused.exit_code, cause in refused.stderr) == (2, True)
