from itertools import product

import pytest

from studies.definition.design import Design
from studies.definition.scales import scores
from studies.definition.variables import DECLINED
from tests.studies.questions.examples import asked, page

ITEMS = [f"risk_{number}" for number in range(1, 6)]
RISK = asked("matrix", "risk", rows=list("abcde"), points=9, start=1)


def design(*questions, within=None, **scale):
    factor = {"name": "pace", "conditions": [{"name": "slow"}, {"name": "fast"}]}
    return Design.model_validate(
        {
            "title": "Scales",
            "within": [factor],
            "steps": [page(RISK, *questions, within=within)],
            "scales": [{"name": "s", "items": ITEMS, "reversed": ITEMS[:2]} | scale],
        }
    )


@pytest.mark.parametrize(
    ("scale", "answers", "score"),
    [
        ({}, [1, 3, 5, 2, 7], 6),  # 9 + 7 + 5 + 2 + 7 = 30
        ({"score": "sum"}, [1, 3, 5, 2, 7], 30),
        ({"score": "negated_sum"}, [1, 3, 5, 2, 7], -30),
        ({}, [DECLINED, 3, 5, 2, 7], 5.25),
        ({"score": "sum"}, [None, 3, 5, 2, 7], 26.25),
        ({}, [None, DECLINED, 5, 2, 7], None),
        ({"percent_needed": 100}, [None, 3, 5, 2, 7], None),
        ({"percent_needed": 1}, [], None),
    ],
)
def test_a_score_mirrors_reversed_items_and_needs_enough_answers(scale, answers, score):
    assert scores(design(**scale), dict(zip(ITEMS, answers, strict=False))) == {"s": score}


def test_repeated_items_give_a_score_for_each_condition():
    values = {f"{item}__slow": 9 for item in ITEMS} | {f"{item}__fast": 5 for item in ITEMS}
    assert scores(design(within="pace"), values) == {"s__slow": 5.8, "s__fast": 5}


@pytest.mark.parametrize("score", ["mean", "sum", "negated_sum"])
def test_the_codebooks_range_is_that_of_all_possible_scores(score):
    items = ["risk_1", "risk_2", "q"]
    study = design(asked("slider"), items=items, score=score, percent_needed=60)
    answers = product([1, 9, None], [1, 9, None], [-1, 1, None])
    found = {scores(study, dict(zip(items, each, strict=True)))["s"] for each in answers} - {None}
    variable = study.scales[0].variable(study)
    assert (variable.least, variable.most) == (min(found), max(found))


@pytest.mark.parametrize(
    ("example", "item", "cause"),
    [
        ("text", "q", "not a number"),
        ("decimal", "q", "to be reversed"),
        ("text", "x", "called “x”"),
    ],
)
def test_a_scale_with_an_unfit_item_says_why_and_has_no_score(example, item, cause):
    study = design(asked(example), items=[item], reversed=[item])
    [problem] = study.scales[0].problems(study)
    assert cause in str(problem)
    assert scores(study, {"q": 1}) == {}
