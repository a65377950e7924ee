import pytest

from comfort import crowds
from comfort.engine.control import Person
from foundation.access.permissions import Role
from studies import office, ready_made
from studies.definition.variables import DECLINED
from tests.foundation.access.factories import make_member
from tests.studies.factories import Trial

WISHES = {"morning": 21, "afternoon": 22.5, "evening": 23}


@pytest.fixture
def trial(db):
    design = ready_made.load("comfort").model_dump() | {"exclusions": {}}
    trial = Trial(**design)
    late = {"arrives": 20, "stays": 8, "asks_a_week": 0, "has_priority": "yes"}
    trial.answered(WISHES | late)
    trial.answered(WISHES | {"has_priority": DECLINED})
    trial.answered({"morning": 20})
    trial.answered(WISHES, status="dropped")
    trial.answered(WISHES, status="withdrawn")
    trial.answered(WISHES | {"morning": 17}, mode="simulated")
    return trial


def test_those_whom_the_study_keeps_become_the_simulations_people(trial):
    offered = crowds.offered(trial.organisation, trial.researcher)
    real, bots = (offered[f"study:{trial.study.key}{end}"].people() for end in ("", "-bots"))
    assert real == [Person((21, 22.5, 23), 20, 24, 0, True), Person((21, 22.5, 23))]
    assert bots == [Person((17, 22.5, 23))]


def test_only_the_studys_team_is_offered_its_people(trial):
    owner = make_member(trial.organisation, Role.OWNER)
    assert not crowds.offered(trial.organisation, owner)
    trial.study.team.add(owner)
    assert crowds.offered(trial.organisation, owner)
    observer = make_member(trial.organisation, Role.OBSERVER)
    trial.study.team.add(observer)
    assert not crowds.offered(trial.organisation, observer)


def test_another_kind_of_study_has_nobody_to_simulate(db):
    other = Trial()
    other.answered({})
    assert not crowds.offered(other.organisation, other.researcher)
    assert office.people(other.study, "real") == []


def test_the_team_sees_how_many_there_are_and_downloads_them(trial):
    staff = trial.staff()
    assert "2 people’s answers" in staff.get(trial.manage("office")).text
    lines = staff.get(trial.manage("office_people")).getvalue().decode().splitlines()
    assert lines[1:] == ['21.0,22.5,23.0,20,24,0,"yes"', '21.0,22.5,23.0,9,17,5,"no"']
