import pytest
from django.http import QueryDict
from hypothesis import given, settings
from hypothesis import strategies as st

from elections import limits
from elections.models import Ballot as StoredBallot
from elections.models import Election
from studies import checking, ready_made, visits
from studies.actions.designing import draft_of
from studies.definition.design import Design
from studies.steps.ballot import Ballot
from studies.tasks import counts
from tests.studies.factories import Trial
from tests.studies.tasks.helpers import BALLOT, OPTIONS, Person

# By most votes, the park and the pool are level, and only one of them fits.
LEVEL = BALLOT | {"rule": "greedy", "electorate": {"ballots": "3: park\n\n 2 : Pool\npool; bus"}}
RESULT = {"kind": "result", "name": "result"}


def problems(step):
    design = Design.model_validate({"title": "T", "steps": [step]})
    return " ".join(map(str, design.steps[0].problems(design)))


def test_each_count_has_the_participants_own_ballot_and_nobody_elses(db):
    trial = Trial(LEVEL | {"marking": "knapsack"}, RESULT)
    for choice, winners in [("park", "bus park"), ("pool", "bus pool"), ("park", "bus park")]:
        person = Person(trial)
        page = person.look().text
        assert "This ballot is not secret" in page
        assert "<b>park" not in page
        refused = person.send("vote", do="cast", **{"choice-0": ["park", "pool"]})
        assert refused.status_code == 422
        assert refused.text.count(" checked>") == 2
        shown = person.send("vote", do="cast", **{"choice-0": choice})
        assert shown.context["outcome"].result.voters == 7
        assert "Why?" not in shown.text
        person.send("result")
        values = person.values()
        assert (values["result_winners"], values["result_won"]) == (winners, 1)
        assert (values["vote"], values[f"vote_{choice}"], values["vote_bus"]) == (1, True, False)
    assert not Election.objects.exists()
    assert not StoredBallot.objects.exists()


def test_explanations_differ_only_in_depth(db):
    depths = ["placebo", "short", "detailed"]
    trial = Trial(LEVEL, *(RESULT | {"name": depth, "explanation": depth} for depth in depths))
    person = Person(trial)
    person.look()
    placebo = person.send("vote", do="cast", **{"choice-0": ["park", "pool"]})
    short, detailed = person.send("placebo"), person.send("short")
    (account,) = short.context["accounts"]
    assert account.key == "park"  # Four votes each, and the pool is cheaper.
    assert "did not win" not in placebo.text
    assert "Most votes" not in placebo.text
    for page in (short, detailed):
        assert "Why “A &lt;b&gt;park&lt;/b&gt;” did not win" in page.text
    assert "<svg width" not in short.text
    assert "<svg width" in detailed.text
    assert detailed.context["accounts"][0].row.what_if.extra_voters == 1
    assert 'href=""' not in detailed.text


def test_ranks_are_stored_as_typed_and_counted_as_points():
    step = Ballot.model_validate(
        BALLOT | {"marking": "ranked", "electorate": {"ballots": "2: pool, bus"}}
    )
    visit = visits.Visit(None, None, None, None, {})
    values = step.submit(visit, QueryDict("do=cast&mark-0-1=2&mark-0-3=1")).values
    assert values == {"vote": 2, "vote_park": 2, "vote_pool": 0, "vote_bus": 1}
    result = counts.explained(step, step.marks_in(values)).result
    assert result.points == {"park": 2, "pool": 6, "bus": 7}
    assert step.time_out(visit, QueryDict("mark-0-1=1")).values["vote_park"] == 1
    assert step.time_out(visit, QueryDict("mark-0-1=2")).values == {}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"electorate": {"ballots": "park\n\n2: zoo"}}, "Line 3 of the other voters: “zoo”"),
        ({"electorate": {"ballots": "park, park"}}, "twice"),
        ({"electorate": {"ballots": "park=2"}}, "points ballot"),
        ({"electorate": {"ballots": "park, pool"}, "marking": "knapsack"}, "limits"),
        ({"seats": 1}, "either a budget or"),
        ({"rule": "pav"}, "cannot count"),
        ({"rule": "phragmen", "marking": "points"}, "cannot count"),
        ({"min_choices": 3, "marking": "knapsack"}, "Nobody can"),
        ({"options": [*OPTIONS, {"name": "zoo", "title": "Zoo"}]}, "“Zoo” needs a cost"),
    ],
)
def test_a_ballot_that_cannot_be_counted_is_refused_with_the_cause(change, cause):
    assert problems(BALLOT) == ""
    assert cause in problems(BALLOT | change)


def test_a_result_needs_a_ballot():
    assert "must come before it" in problems(RESULT)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    st.sampled_from(["approval", "knapsack", "points", "ranked"]),
    st.integers(1, 2),
    st.sampled_from([None, 2, 3]),
    st.integers(0, 99),
)
def test_made_up_voters_cast_valid_ballots_and_the_same_each_time(marking, fewest, most, seed):
    rules = {"marking": marking, "min_choices": fewest, "max_choices": most}
    step = Ballot.model_validate(BALLOT | rules | {"electorate": {"voters": 8, "seed": seed}})
    contest = step.contest()
    cast = step.electorate.cast(contest)
    assert [limits.breach(contest, marks) for marks, _voters in cast] == [""] * 8
    assert cast == step.electorate.cast(step.contest())


def test_only_a_published_vote_can_be_copied_and_its_ballots_come_whole(db):
    trial = Trial(BALLOT)
    election = trial.organisation.elections.create(title="Real", phase="closed", timezone="UTC")
    contest = election.contests.create(budget=10, rule="greedy")
    for key in "12":
        contest.options.create(key=key, title="Café & más", cost=6)
    for number, keys in enumerate(["1", "1", "12"]):
        marks = {str(contest.pk): dict.fromkeys(keys, 1)}
        election.ballots.create(tracker=str(number), marks=marks)
    staff, form = trial.staff(), {"step": "vote", "contest": contest.pk}
    assert staff.post(trial.manage("tasks"), form).status_code == 422
    Election.objects.update(phase="published")
    assert staff.post(trial.manage("tasks"), form).status_code == 302
    trial.study.refresh_from_db()
    (step,) = draft_of(trial.study).steps
    assert step.electorate.ballots == "2: o1_cafe_mas\n1: o1_cafe_mas, o2_cafe_mas\n"
    assert (step.budget, step.rule, step.options[0].title) == (10, "greedy", "Café & más")


@pytest.mark.parametrize("name", ["vote-explanations", "deliberation"])
def test_a_ready_made_study_is_sound_and_prints_without_making_anything(db, name):
    design, study = ready_made.load(name), Trial().study
    assert [str(problem) for problem in checking.problems(design)] == []
    printed = "".join(
        visits.render_page(visits.Visit(None, study, design, page, {})) for page in design.pages()
    )
    assert "Floodlights for the castle" in printed
    assert "could not count" not in printed
    assert not Election.objects.exists()


def test_a_hidden_ballot_is_counted_but_not_shown(db):
    trial = Trial(LEVEL, RESULT)
    person = Person(trial)
    person.look()
    assert "You chose" in person.send("vote", do="cast", **{"choice-0": "park"}).text
    trial.study.participants.get().pages.filter(page="vote").update(is_hidden=True)
    shown = person.look()
    assert ("You chose" in shown.text, "Your ballot was counted" in shown.text) == (False, True)
    assert shown.context["outcome"].result.voters == 7
