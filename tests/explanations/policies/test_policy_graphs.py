"""The general core, against hand arithmetic and brute force."""

import json
from dataclasses import replace
from itertools import combinations, product
from operator import itemgetter

import gymnasium
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explanations.engine.policies import conditions, questions
from explanations.engine.policies.agents import GreedyAgent, SamplingAgent, TreeAgent, try_out
from explanations.engine.policies.conditions import holds, separate
from explanations.engine.policies.discretisers import Discretiser, Predicate
from explanations.engine.policies.graph import PolicyGraph
from explanations.engine.policies.trajectories import Trajectory, record
from explanations.engine.policies.trees import Tree, best_actions, disagreements, fit_tree
from explanations.engine.policies.wording import Speaker
from foundation.messages import InputError

LIGHT = Predicate(
    "light", {c: f"the light is {c}" for c in ("red", "amber", "green")}, itemgetter(0)
)
GAP = Predicate.bands(
    "gap",
    itemgetter(1),
    (1, 2),
    {"small": "the gap is small", "fair": "the gap is fair", "big": "the gap is big"},
    sides=[("the gap is small", "the gap is not small"), ("the gap is not big", "the gap is big")],
)
RAIN = Predicate.flag("rain", itemgetter(2), "it rains", "it is dry")
ROAD = Discretiser([LIGHT, GAP, RAIN], {"go": "go", "stop": "stop", "hoot": "hoot"})
EVERY = list(product(*(predicate.values for predicate in ROAD.predicates)))
SAY = Speaker(ROAD)


def careful(situation):
    return "go" if situation[0] == "green" and situation[1] != "small" else "stop"


def graph_of(rule, situations=EVERY):
    return PolicyGraph(Trajectory((one,) * 6, (rule(one),) * 5) for one in situations)


def test_every_step_is_counted_and_the_likeliest_path_need_not_be_the_shortest():
    a, b, c = ("a",), ("b",), ("c",)
    graph = PolicyGraph(
        [Trajectory((a, b, c), ("x", "y"))] * 3
        + [Trajectory((a, c), ("z",)), Trajectory((a, a, a, b), ("x", "x", "x"))]
    )
    assert (graph.episodes, graph.steps, graph.count(a, "x", a)) == (5, 10, 2)
    assert graph.probability(a, "x", b) == 4 / 7
    assert graph.most_probable_path(a, c.__eq__) == [(a, "x", b), (b, "y", c)]
    assert graph.most_probable_path(c, a.__eq__) is None
    again = PolicyGraph.from_data(json.loads(json.dumps(graph.as_data())))
    assert (again.choices, again.starts, again.ends) == (graph.choices, graph.starts, graph.ends)
    assert again.probability(a, "z", c) == 1 / 7


@settings(max_examples=60)
@given(st.dictionaries(st.sampled_from(EVERY), st.booleans()))
def test_a_condition_is_exact_and_no_fewer_predicates_would_do(labels):
    inside = [one for one in labels if labels[one]]
    outside = [one for one in labels if not labels[one]]
    found = separate(ROAD, inside, outside)
    for situation, label in labels.items():
        assert any(holds(term, ROAD.named(situation)) for term in found.terms) == label
    fewest = min(
        size
        for size in range(4)
        for places in combinations(range(3), size)
        if all(any(a[p] != b[p] for p in places) for a in inside for b in outside)
    )
    assert (len(found.predicates), found.smallest) == (fewest, True)
    assert {name for term in found.terms for name in term} <= set(found.predicates)


def test_past_its_limit_the_search_does_not_claim_the_fewest(monkeypatch):
    monkeypatch.setattr(conditions, "MAX_SETS_TRIED", 1)
    found = separate(ROAD, [("red", "small", "no")], [("green", "big", "yes")])
    assert (len(found.predicates), found.smallest) == (1, False)


def test_what_and_when_recover_the_rule():
    graph = graph_of(careful)
    what = SAY.what(questions.what(graph, ROAD, {"light": "green"}))
    assert what.text == "When the light is green, I most often go (67% of the time)."
    when = SAY.when(questions.when(graph, ROAD, "go"))
    assert when.text == "I usually go when the light is green and the gap is not small."
    assert "I go 22% of the time." in when.notes
    stops = [SAY.condition(case.term) for case in questions.when(graph, ROAD, "stop").cases]
    assert stops == ["either the light is red or the light is amber", "the gap is small"]
    assert SAY.when(questions.when(graph, ROAD, "hoot")).text == "I was never seen to hoot."
    with pytest.raises(InputError, match="“blue” is not one of these: red, amber, green"):
        questions.what(graph, ROAD, {"light": "blue"})


def test_why_not_names_only_what_matters():
    graph, here = graph_of(careful), ("green", "small", "yes")
    answer = questions.why_not(graph, ROAD, here, "go")
    said = SAY.why_not(answer)
    assert said.text == "Here I would rather stop than go, because the gap is small."
    assert said.notes[0] == "In the nearest situation in which I usually go, the gap is fair."
    assert "too rough to say why" in SAY.why_not(answer, taken="hoot").text
    assert questions.why_not(graph, ROAD, here, "stop").verdict == "usual_here"
    assert questions.why_not(graph, ROAD, here, "hoot").verdict == "never_usual"


def test_what_was_never_seen_is_said_to_be_so():
    graph = graph_of(careful, [("green", "small", "no"), ("red", "big", "yes")])
    assert "never seen" in SAY.what(questions.what(graph, ROAD, {"light": "amber"})).text
    answer = questions.why_not(graph, ROAD, ("green", "fair", "no"), "go")
    assert answer.situation == ("green", "small", "no")
    assert "never seen in exactly this situation" in SAY.why_not(answer).notes[0]


def test_only_all_is_100_per_cent_and_only_none_is_0():
    assert [SAY.share(n, 1000) for n in (0, 1, 999, 1000)] == ["0%", "under 1%", "99%", "100%"]


def test_a_tree_learns_the_rule_and_two_trees_show_where_they_differ():
    def wet_wary(situation):
        return "stop" if situation[2] == "yes" else careful(situation)

    graphs = graph_of(careful), graph_of(wet_wary)
    first, second = (fit_tree(ROAD, best_actions(graph.choices)) for graph in graphs)
    assert all(first.leaf(ROAD.named(one)).action == careful(one) for one in EVERY)
    assert len(first.rules(ROAD)) == 3
    assert Tree.from_data(json.loads(json.dumps(second.as_data()))) == second
    [found] = disagreements(ROAD, first, second, [graph.choices for graph in graphs])
    assert found.term == {"light": ("green",), "gap": ("fair", "big"), "rain": ("yes",)}
    assert (found.first, found.second, found.share) == ("go", "stop", 2 / 18)


def test_a_sampling_agent_draws_in_proportion_and_a_greedy_one_does_not():
    here = EVERY[0]
    graph = PolicyGraph([Trajectory((here,) * 5, ("stop", "go", "go", "go"))])
    sampling = SamplingAgent(graph, ROAD, seed=1)
    assert 700 < [sampling.choose(here) for _ in range(1000)].count("go") < 800
    assert GreedyAgent(graph, ROAD).choose(EVERY[-1]) == "go"


def test_agents_play_another_gymnasium_world():
    """The way along the cliff takes 13 steps, each of reward −1."""
    env = gymnasium.make("CliffWalking-v1", max_episode_steps=20)

    def walk(cell):
        return 0 if cell == 36 else 2 if cell == 35 else 1

    start = Predicate.flag("start", lambda cell: cell == 36, "at the start", "on the way")
    edge = Predicate.flag("edge", lambda cell: cell % 12 == 11, "at the edge", "not at the edge")
    full, rough = Discretiser([start, edge]), Discretiser([start])
    original = list(record(env, walk, full, 5))
    graph = PolicyGraph(original)
    agent = TreeAgent(graph, full, fit_tree(full, best_actions(graph.choices)))
    good, _ = try_out(env, agent, original, 0)
    assert (good.agreement, good.reward, good.difference, good.unseen) == (1, -13, 0, 0)

    original = list(record(env, walk, rough, 2))
    lost, _ = try_out(env, GreedyAgent(PolicyGraph(original), rough), original, 0)
    assert (lost.agreement, lost.reward, lost.difference) == (12 / 13, -20, -7)

    opening = PolicyGraph([Trajectory(original[0].situations[:2], (0,))])
    assert try_out(env, GreedyAgent(opening, rough), original, 0)[0].unseen == 19 / 20


def test_too_many_cases_are_cut_short_and_said_to_be(monkeypatch):
    monkeypatch.setattr(questions, "MOST_CASES", 1)
    answer = questions.when(graph_of(careful), ROAD, "stop")
    assert len(answer.cases) == 1
    assert "There are too many cases to list them all." in SAY.when(answer).notes


def test_all_values_but_one_are_worded_as_its_denial():
    light = replace(LIGHT, denials={"green": "the light is not green"})
    say = Speaker(Discretiser([light]))
    assert say.condition({"light": ("red", "amber")}) == "the light is not green"
