import statistics
from random import Random

import pytest
from django.http import QueryDict
from django.utils.http import urlencode
from pydantic import ValidationError

from foundation.messages import InputError
from studies.bots.bot import Bot
from studies.definition.design import Design
from studies.definition.variables import DECLINED
from studies.questions import QUESTIONS
from tests.studies.questions.examples import FRUIT, KINDS, asked

DESIGN = Design(title="Bots")


def answer(question, posted):
    query = posted if isinstance(posted, str) else urlencode(posted, doseq=True)
    values = question.read(QueryDict(query))
    question.require(values)
    assert list(values) == [variable.name for variable in question.variables()]
    return list(values.values())


def test_every_kind_has_an_example_here():
    assert {example["kind"] for example in KINDS.values()} == set(QUESTIONS.by_name)


@pytest.mark.parametrize(
    ("example", "posted", "stored"),
    [
        ("likert", "q=7", [7]),
        ("ladder", "q=10", [10]),
        ("matrix", "q_1=0&q_2=2", [0, 2]),
        ("one", "q=blood_orange", ["blood_orange"]),
        ("several", "q=cherry&q=apple&q=apple", ["Apple; Cherry", True, False, True, False]),
        ("several", "q=none", ["None of these", False, False, False, True]),
        ("whole", "q= 30,000 ", [30_000]),
        ("whole", "q=42 years", [42]),
        ("whole", "q=42.0", [42]),
        ("decimal", "q=−.5", [-0.5]),
        ("decimal", "q=1,234.50", [1234.5]),
        ("decimal", "q=0", [0]),
        ("slider", "q=0.3", [0.3]),
        ("text", "q= a%0D%0Ab%00 ", ["a\nb"]),
        ("text", "q=%1Edeclined", ["declined"]),
        ("points", "q_apple=7&q_cherry=3", [7, 0, 3]),
        ("ranking", "q_apple=2&q_blood_orange=3&q_cherry=1", [2, 3, 1]),
        ("top", "q_cherry=1", [None, None, 1]),
    ],
)
def test_an_answer_is_stored_as_it_was_meant(example, posted, stored):
    assert answer(QUESTIONS.read(asked(example)), posted) == stored


@pytest.mark.parametrize(
    ("example", "posted", "cause"),
    [
        *((example, "", "Answer this question") for example in KINDS),
        ("likert", "q=8", "one of the answers"),
        ("likert", "q=-", "one of the answers"),
        ("text", "q-declined=on", "Answer this question"),
        ("matrix", "q_1=0", "Still empty: Roads"),
        ("several", "q=apple&q=none", "cannot be ticked with others"),
        ("several", "q=apple&q=cherry&q=blood_orange", "at most 2"),
        ("whole", "q=17", "18 or more"),
        ("whole", "q=50001", "50000 or less"),
        ("whole", "q=20.5", "whole number"),
        *(("decimal", f"q={typed}", "in digits") for typed in ("1,5", "ten", "NaN", "sNaN")),
        *(("decimal", f"q={typed}", "too long") for typed in ("inf", "1e999999999", "1" * 500)),
        ("slider", "q=0.25", "steps of 0.1"),
        ("text", "q=" + "x" * 19, "You have 19"),
        ("points", "q_apple=7&q_cherry=4", "add up to 11"),
        ("points", "q_apple=11&q_cherry=-1", "0 or more"),
        ("ranking", "q_apple=1&q_blood_orange=1&q_cherry=2", "Place 1 is used more"),
        ("ranking", "q_apple=1", "every place"),
    ],
)
def test_a_faulty_answer_is_refused_with_its_cause(example, posted, cause):
    with pytest.raises(InputError, match=cause):
        answer(QUESTIONS.read(asked(example)), posted)


@pytest.mark.parametrize(
    ("example", "change", "cause"),
    [
        ("likert", {"labels": list("abcd")}, "7 points and 4 labels"),
        ("likert", {"name": "page"}, "Every page uses"),
        ("one", {"options": ["A", "A"]}, "listed twice"),
        ("one", {"most": 2}, "multiple"),
        ("several", {"least": 3}, "Nobody could"),
        ("whole", {"least": 1.2, "most": 1.8}, "No number lies"),
        ("slider", {"step": 0.3}, "do not lead"),
        ("top", {"top": 4}, "more places"),
    ],
)
def test_a_question_that_could_not_work_is_refused(example, change, cause):
    with pytest.raises(ValidationError, match=cause):
        QUESTIONS.read(asked(example) | change)


def test_options_get_names_of_their_own_whatever_their_labels():
    labels = ["A+", "A-", "18–24", "Ναι", {"label": "Café", "name": "a_2"}]
    question = QUESTIONS.read(asked("one", options=labels))
    assert [option.name for option in question.options] == ["a", "a_2_2", "18_24", "4", "a_2"]
    assert QUESTIONS.read(question.model_dump(mode="json")) == question


@pytest.mark.parametrize("example", KINDS)
def test_any_question_can_be_declined_and_bots_answer_it_validly(example):
    question = QUESTIONS.read(asked(example, can_decline=True))
    assert set(answer(question, question.declining())) == {DECLINED}
    answers = {tuple(answer(question, question.as_bot(Bot(DESIGN, str(n))))) for n in range(40)}
    assert len(answers) > 2


def test_what_was_typed_is_dropped_when_a_person_also_declines():
    question = QUESTIONS.read(asked("text", can_decline=True))
    assert answer(question, "q=secret&q-declined=on") == [DECLINED]


@pytest.mark.parametrize("example", ["likert", "whole", "slider"])
def test_a_planted_shift_keeps_about_its_size_in_the_answers(example):
    question, means = QUESTIONS.read(asked(example)), []
    for shift in (0.5, 0):
        bots = {"careless": 0, "effects": [{"variable": "q", "shift": shift}]}
        design = Design.model_validate({"title": "Bots", "bots": bots})
        answers = [question.as_bot(Bot(design, str(n)))["q"] for n in range(400)]
        means.append(statistics.mean(answers))
    assert (means[0] - means[1]) / statistics.stdev(answers) == pytest.approx(0.5, abs=0.08)


def test_shuffling_reaches_every_order_and_leaves_an_option_that_stays():
    question = QUESTIONS.read(asked("several", shuffle=True))
    orders = {tuple(o.label for o in question.ordered(Random(seed))) for seed in range(60)}
    assert len(orders) == 6
    assert {order[-1] for order in orders} == {"None of these"}
    unshuffled = QUESTIONS.read(asked("one"))
    assert [option.label for option in unshuffled.ordered(Random(1))] == FRUIT
