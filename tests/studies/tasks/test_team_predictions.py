from functools import partial

import pytest
from pydantic import ValidationError

from explanations.engine.teams.rescue import explaining
from studies import checking, datasets, ready_made, visits
from studies.bots.running import send_bots
from tests.studies.factories import Trial

pytestmark = pytest.mark.django_db
STUDY = ready_made.load("policy-explanations")
# Three break a rule of the world. The other three are the commonest habits of the team.
KEY = {"plan1": "yes", "plan2": "no", "plan3": "no", "plan4": "yes", "plan5": "yes", "plan6": "no"}


@pytest.fixture(autouse=True)
def _brief_searches(monkeypatch):
    monkeypatch.setattr(explaining, "ask", partial(explaining.ask, samples=40))


def test_bots_finish_and_are_scored_by_the_key():
    trial = Trial(**STUDY.model_dump() | {"bots": {"dropout": 0, "careless": 0}})
    send_bots(trial.version, 2, 1)
    frame = datasets.load(trial.study, "simulated").frame
    assert set(frame["arm"]) == {"step_only", "reasons"}
    for person in trial.study.participants.all():
        values = visits.values_of(person)
        assert {n: values[f"{n}_seen"] for n in KEY} == {n: KEY[n] == "yes" for n in KEY}
        assert values["score"] == sum(values[name] == right for name, right in KEY.items())


def test_the_arms_differ_in_the_reasons_alone():
    trial = Trial(**STUDY.model_dump())
    person = trial.answered({})
    for page in STUDY.pages():
        if page.step.name in KEY:
            bare, explained = (
                visits.render_page(
                    visits.Visit(None, trial.study, STUDY, page, {"arm": arm}, person)
                )
                for arm in ("step_only", "reasons")
            )
            reasons = page.step.context(visits.Visit(None, trial.study, STUDY, page, {}))
            added = f"<p>{' '.join(reasons['example']['reasons'])}</p>"
            assert "first fails at step" in bare
            assert explained != bare == explained.replace(added, "")


def test_a_plan_that_cannot_be_asked_is_refused():
    step = {"kind": "team_prediction", "name": "p"}
    with pytest.raises(ValidationError, match="“flood” is not one of"):
        Trial(step | {"plan": "flood"})
    design = Trial(step | {"plan": "fire by a+c", "example": "Fire by c+a"}).design
    assert any("gives the answer away" in str(each) for each in checking.problems(design))
