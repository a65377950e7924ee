from itertools import combinations, permutations
from math import dist

import pytest
from django.utils.html import strip_tags

from studies import checking, datasets, ready_made, visits
from studies.allocating import cases
from studies.bots.running import send_bots
from tests.studies.factories import Trial

STUDY = ready_made.load("allocation-explanations")


def knapsack(data):
    for number in range(len(data["items"]) + 1):
        for load in combinations(data["items"], number):
            if sum(item["size"] for item in load) <= data["capacity"]:
                yield sum(x["utility"] for x in load), any(x["item"] == "Bicycle" for x in load)


def seating(data):
    for others in combinations([row["guest"] for row in data["guests"][1:]], 3):
        window = {"Tal", *others}  # The tables are alike.
        met = [x for x in data["friendships"] if (x["guest"] in window) == (x["friend"] in window)]
        yield sum(x["level"] for x in met), ("Tal" in window) == ("Noor" in window)


def tasks(data):
    liking = {(x["person"], x["task"]): x["utility"] for x in data["preferences"]}
    for order in permutations(row["task"] for row in data["tasks"]):
        given = dict(zip((row["person"] for row in data["people"]), order, strict=True))
        yield sum(liking[pair] for pair in given.items()), given["Tal"] == "Cooking"


def routing(data):
    at = {row["stop"]: (row["x"], row["y"]) for row in data["stops"]} | {"": (0, 0)}
    for order in permutations(sorted(at)[1:]):
        tal, ben = order[:4], order[4:]
        if tal[0] < tal[-1] and ben[0] < ben[-1]:  # Each route in one direction only.
            way = [at[stop] for stop in ("", *tal, "", *ben, "")]
            yield -sum(map(dist, way, way[1:])), "Bakery" in tal


@pytest.mark.parametrize("every_plan", [knapsack, seating, tasks, routing])
def test_each_wish_is_denied_by_the_only_best_plan_and_has_a_price(every_plan):
    plans = sorted(every_plan(cases.PROBLEMS[every_plan.__name__]), reverse=True)
    granting = [value for value, is_granted in plans if is_granted]
    assert plans[0][0] > plans[1][0] >= granting[0] > granting[1]
    case = cases.solved(every_plan.__name__)
    assert case.plan.proved
    assert case.answer.proved
    found = (case.plan.value, case.answer.quality_first.plan.value)
    assert found == pytest.approx((abs(plans[0][0]), abs(granting[0])), abs=0.05)


@pytest.mark.django_db
def test_a_bot_rates_all_four_problems():
    assert not list(checking.problems(STUDY))
    trial = Trial(**STUDY.model_dump() | {"bots": {"dropout": 0, "careless": 0}})
    send_bots(trial.version, 1, 1)
    values = visits.values_of(trial.study.participants.get(status="completed"))
    ratings = [values[f"complain_after__{kind}"] for kind in cases.PROBLEMS]
    frame = datasets.load(trial.study, "simulated").frame
    assert list(frame["mean_complain_after"]) == [sum(ratings) / 4]


@pytest.mark.django_db
def test_each_arm_says_more_than_the_one_before():
    trial = Trial(**STUDY.model_dump())
    shown = {
        page.key: visits.render_page(visits.Visit(None, trial.study, STUDY, page, {}))
        for page in STUDY.pages()
        if page.step.arms
    }
    for kind in cases.PROBLEMS:
        placebo, short, detailed = (
            shown[f"{arm.name}_explanation__{kind}"].partition("</details>")[2]
            for arm in STUDY.arms
        )
        assert not any(sign.isdigit() for sign in strip_tags(placebo))
        assert any(sign.isdigit() for sign in strip_tags(short))
        assert "<table" in detailed
        assert "<table" not in short


@pytest.mark.django_db
def test_going_by_condition_needs_conditions_named_after_problems():
    design = Trial({"kind": "allocation", "name": "plan", "problem": "by_condition"}).design
    assert any("short names only" in str(each) for each in checking.problems(design))
