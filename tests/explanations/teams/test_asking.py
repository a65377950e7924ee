from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explanations.engine.policies.discretisers import Discretiser, Predicate
from explanations.engine.policies.trajectories import Trajectory
from explanations.engine.teams import asking
from explanations.engine.teams.asking import ask
from explanations.engine.teams.missions import Missions
from explanations.engine.teams.plans import Deed, Wish, read_plan
from explanations.engine.teams.team import Team
from explanations.engine.teams.wording import Wording
from foundation.messages import InputError

NAMES = [f"{task}_done" for task in "xyz"] + [f"{a}_at_{task}" for task in "xyz" for a in "abc"]
TEAM = Team.named_in(
    Discretiser([Predicate.flag(n, lambda true, n=n: n in true, "", "") for n in NAMES])
)


def history(text):
    """ "xa yab,zc": a does x; then a and b do y just as c does z."""
    return tuple(
        frozenset(Deed(deed[0], frozenset(deed[1:])) for deed in step.split(","))
        for step in text.split()
    )


def told(plan, *episodes):
    seen = Missions(TEAM, Counter(map(history, episodes)))
    answer, words = ask(seen, read_plan(plan, TEAM.tasks, TEAM.agents)), Wording(TEAM)
    return " ".join([words.verdict(answer), words.failing_step(answer), *words.reasons(answer)])


crews = st.sampled_from(["a", "b", "ab"]).map(frozenset)


@st.composite
def histories(draw):
    tasks = draw(st.permutations("xyz"))[: draw(st.integers(0, 3))]
    times = {task: draw(st.integers(0, 4)) for task in tasks}
    return tuple(
        frozenset(Deed(task, draw(crews)) for task in tasks if times[task] == time)
        for time in sorted(set(times.values()))
    )


plans = st.lists(
    st.builds(Wish, st.sampled_from("xyz"), st.none() | crews),
    min_size=1,
    unique_by=lambda wish: wish.task,
).map(tuple)


def steps_followed(plan, episode):
    """The most steps that were done in order, by their crews, before any later step's task."""
    when = {deed.task: time for time, deeds in enumerate(episode) for deed in deeds}
    who = {deed.task: deed.agents for deeds in episode for deed in deeds}

    def fits(length):
        times = [when.get(wish.task, 9) for wish in plan]
        return (
            all(w.task in who and w.agents in (None, who[w.task]) for w in plan[:length])
            and all(one < next_one for one, next_one in pairwise(times[:length]))
            and all(one < other for one in times[:length] for other in times[length:])
        )

    return max(filter(fits, range(len(plan) + 1)))


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(histories(), min_size=1, max_size=6), plans)
def test_answers_and_summaries_agree_with_reading_every_episode(episodes, plan):
    seen = Missions(TEAM, Counter(episodes))
    answer, steps = ask(seen, plan), [steps_followed(plan, episode) for episode in episodes]
    assert answer.followed == steps.count(len(plan))
    assert (answer.failure.place if answer.failure else len(plan)) == max(steps)
    assert answer.is_seen or Wording(TEAM).reasons(answer)
    if answer.failure and (needs := answer.failure.needs):
        wish, is_anybody = plan[max(steps)], answer.failure.is_wrong_crew
        for episode in episodes:
            for length in range(len(episode) + 1):
                so_far = episode[:length]
                is_met = any(all(f(so_far) == v for f, v in need.items()) for need in needs)
                for deed in episode[length] if length < len(episode) else ():
                    if deed.task == wish.task and (is_anybody or wish.is_met_by(deed)):
                        assert is_met
                done = {deed.task for deeds in so_far for deed in deeds}
                if steps_followed(plan, so_far) == max(steps) == len(done & dict(plan).keys()):
                    assert not is_met
    most = max(sum(map(len, episode)) for episode in episodes)
    fullest = Counter(episode for episode in episodes if sum(map(len, episode)) == most)
    assert fullest[seen.summary] == max(fullest.values())


@pytest.mark.parametrize(
    ("plan", "episodes", "sentence"),
    [
        ("x, z", ["xa yb zc", "zc xa", "xa zc"], "The team did this in 2 of 3 missions."),
        ("z", ["xa"], "Nobody ever dealt with z."),
        ("x by a+b", ["xac", "xbc"], "never saw the team deal with x without c."),
        ("x by a", ["xab", "xbc", "xac"], "always took at least 2 of them"),
        ("x by c", ["xa", "xb"], "never saw c help with x."),
        ("x by a+b", ["xa", "xb"], "never took more than 1 of them"),
        ("x by a+b", ["xa", "xbc"], "Only these dealt with x: a, or b and c."),
        ("y, x", ["xa yb"], "step 1: y, by anyone. We only saw the team deal with y when x had"),
        ("x by a, y by a", ["xa yb", "xb ya"], "deal with y alone when a had not helped with x."),
        ("x, y", ["xa,yb"], "at the same moment as another task"),
        # Each of its steps follows the one before in some episode, but never all in one.
        ("x, y, z", ["xa ya", "ya xa za"], "never saw the team do this in 2 missions. The plan"),
    ],
)
def test_sentences(plan, episodes, sentence):
    assert sentence in told(plan, *episodes)


def test_a_rule_that_is_too_long_is_not_given(monkeypatch):
    monkeypatch.setattr(asking, "MOST_NEEDS", 1)
    assert "no short rule" in told("x, y, z", "ya xa za", "xa za ya")


def test_a_task_goes_to_those_at_it_or_to_those_who_just_were():
    moments = [
        {"b_at_x"},
        {"a_at_x", "x_done", "c_at_y"},
        {"x_done", "y_done", "b_at_x"},
        {"y_done"},
        {"x_done", "y_done", "c_at_x"},
    ]
    episode = Trajectory(tuple(map(TEAM.discretiser, moments)), ())
    assert Missions.read(TEAM, [episode]).summary == history("xa yc")


def test_plans_are_read_as_people_type_them_or_refused_with_the_cause():
    assert read_plan(" X  By a + B ,y,", "xyz", "ab") == (Wish("x", frozenset("ab")), Wish("y"))
    for text, cause in [("", "at least one"), ("x, x", "twice"), ("x by q", "“q” is not one of")]:
        with pytest.raises(InputError, match=cause):
            read_plan(text, TEAM.tasks, TEAM.agents)
