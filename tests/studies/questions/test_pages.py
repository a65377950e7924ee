import re

import pytest

from studies import visits
from studies.definition.design import Page
from tests.studies.factories import Trial
from tests.studies.questions.examples import KINDS, asked, page
from tests.studies.taking.people import Person, reading

pytestmark = pytest.mark.django_db

IF_APPLE = [{"variable": "fruit", "value": "apple"}]
QUIZ = [
    {
        "name": "votes",
        "text": "How many?",
        "right": [1000, "a thousand"],
        "feedback": "See *above*.",
    },
    {"name": "who", "text": "Who?", "options": ["Ann", "Bo", "Cy"], "right": ["Ann", "Cy"]},
]
RIGHT = {"votes": "1,000", "who": ["ann", "cy"]}
WRONG = RIGHT | {"votes": "3"}


def check(kind, **more):
    return {"kind": kind, "name": "quiz", "questions": QUIZ} | more


def test_a_fault_keeps_what_was_typed_and_stores_nothing():
    person = Person(Trial(page(*(asked(example, example) for example in KINDS))))
    assert not re.search(r" (checked|selected)\b", person.response.text)
    html = person.send(likert=3, whole="<7>", several=["cherry"], ranking_apple=2, slider=0.5)
    assert person.response.status_code == 422
    for kept in ('"3" checked', '"&lt;7&gt;"', '"cherry" type="checkbox" checked', "selected>2"):
        assert kept in html
    assert 'href="#q-ask-whole"' in html
    assert 'href="#q-ask-slider"' not in html
    assert person.answers == {}


def test_a_follow_up_is_asked_without_javascript_and_dropped_if_it_stops_applying():
    trial = Trial(
        page(asked("one", "fruit"), asked("text", "why", show_if=IF_APPLE, optional=True))
    )
    fickle, silent = Person(trial), Person(trial)
    assert "a little more to answer" in fickle.send(fruit="apple")
    fickle.send(fruit="cherry", why="Crisp")
    assert fickle.answers == {"fruit": "cherry"}
    silent.send(fruit="apple", **{"seen-questions": "why"})
    assert silent.answers == {"fruit": "apple", "why": None}


def test_a_later_page_pipes_an_answer_and_is_skipped_if_no_question_applies():
    why = asked("text", "why", show_if=IF_APPLE, text="Why {{ fruit }}?")
    trial = Trial(page(asked("one", "fruit")), page(why, name="more"), reading("end"))
    assert "Why Apple?" in Person(trial).send(fruit="apple")
    assert "This is end." in Person(trial).send(fruit="cherry")
    printed = visits.Visit(None, trial.study, trial.design, Page(trial.design.steps[1]), {})
    assert "Why [fruit]?" in visits.render_page(printed)


def test_a_question_cannot_depend_on_one_below_it():
    questions = [asked("one", "fruit"), asked("text", "why", show_if=IF_APPLE)]
    design = Trial(page(*questions), page(*questions[::-1], name="back")).design
    assert [len(list(step.problems(design))) for step in design.steps] == [0, 1]


def test_the_order_that_a_person_saw_lasts_and_is_recorded():
    letters = list("abcdefghij")
    person = Person(Trial(page(asked("one", options=letters, shuffle=True))))
    first, second = (re.findall(r'name="q" value="(\w)"', person.look()) for _ in range(2))
    person.send(q="a")
    assert first == second == person.answers["q_order"].split() != letters


def test_any_one_rule_screens_out_on_an_answer_or_a_score():
    rules = [*IF_APPLE, {"variable": "s", "test": "below", "value": 3}]
    step = page(asked("one", "fruit"), asked("likert"), screen_out_if=rules)
    trial = Trial(step, scales=[{"name": "s", "items": ["q"], "reversed": ["q"]}])
    for fruit, q, is_out in [("apple", 1, True), ("cherry", 6, True), ("cherry", 5, False)]:
        (person := Person(trial)).send(fruit=fruit, q=q)
        assert person.row.status == ("screened_out" if is_out else "completed")


def test_when_time_runs_out_the_sound_answers_are_kept():
    person = Person(Trial(page(asked("matrix"), asked("whole", "age"), max_seconds=10)))
    person.spend(11)
    person.send(q_1=2, age=3)
    assert person.answers == {"q_1": 2, "q_2": None, "age": None}


def test_a_comprehension_check_helps_counts_tries_and_can_screen_out():
    trial = Trial(check("comprehension", screen_out=True))
    learner, failer = Person(trial), Person(trial)
    assert "above" not in learner.response.text
    learner.send(votes="3")  # An unfinished page is no try, and nor is a double click.
    learner.send(**WRONG, _showing="first")
    html = learner.send(**WRONG, _showing="first")
    assert "See <em>above</em>." in html
    assert "1 more try" in html
    learner.send(**RIGHT | {"votes": " A Thousand."})
    assert learner.answers.items() >= {"votes": "3", "quiz_passed": True, "quiz_tries": 2}.items()
    assert learner.row.status == "completed"
    failer.send(**WRONG)
    failer.send(**RIGHT | {"who": ["ann", "bo", "cy"]})
    assert (failer.answers["quiz_passed"], failer.row.status) == (False, "screened_out")


def test_an_attention_check_has_one_try_and_lets_everyone_on():
    trial = Trial(check("attention"))
    for answers, is_passed in [(RIGHT, True), (WRONG, False), (RIGHT | {"who": "ann"}, False)]:
        (person := Person(trial)).send(**answers)
        assert (person.answers["quiz_passed"], person.row.status) == (is_passed, "completed")
    for rightly in (True, False):
        [first, second] = (
            item.posting(rightly=rightly) for item in trial.design.steps[0].questions
        )
        (bot := Person(trial)).send(**first, **second)
        assert bot.answers["quiz_passed"] is rightly


def test_a_heading_pipes_an_answer_as_text():
    person = Person(Trial(page(asked("text", "pet")), reading("last", title="1. *{{ pet }}*")))
    html = person.send(pet="<Rex>")
    assert "<h1>1. *&lt;Rex&gt;*</h1>" in html
    assert "<Rex>" not in html
