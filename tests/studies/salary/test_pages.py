import json
from types import SimpleNamespace

import pytest
from pydantic import ValidationError

from foundation.files.models import StoredFile
from foundation.messages import InputError
from negotiation.engine import salary as job
from studies import checking, datasets, ready_made
from studies.actions.admitting import _resume
from studies.actions.ending import withdraw
from studies.bots.running import send_bots
from studies.models.recruiting import Entry, Way
from studies.visits import current_visit
from tests.studies.factories import Trial
from tests.studies.salary.people import salary
from tests.studies.taking.people import CONSENT, Person, reading

pytestmark = pytest.mark.django_db
ISSUES = [
    {"name": "pay", "label": "Pay", "levels": [1000, 2000, 3000], "money": True},
    {"name": "days", "label": "<b>Days</b>", "levels": ["few", "many"]},
]
WISHES = {"kind": "preferences", "name": "w", "issues": ISSUES, "currency": "eur", "checks": 0}
ANSWERS = {
    "points": {"points-0": 80, "points-1": 20},
    "curve-0": {"curve-0-0": 0, "curve-0-1": 70, "curve-0-2": 100},
    "curve-1": {"curve-1-0": 0, "curve-1-1": 50},
}
CHOICES = {"step": "offer", "caution": "risk_aversion", "standing": "standing"}
CHOICES |= {"worker_agent": "linear", "boss_agent": "boulware", "deadline": 20}


def state(person):
    for page, answers in ANSWERS.items():
        text = person.send(instrument_page=page, do="next", **answers)
    return text


def confirm(person):
    seen = person.response.context["instrument"].answers.fingerprint
    return person.send(instrument_page="review", do="commit", seen=seen)


def mediation(name, **more):
    return {"kind": "mediation", "name": name, "other_weights": [20, 80]} | more


def test_preferences_survive_errors_and_reloads_and_become_variables():
    person = Person(Trial(WISHES, reading("end")))
    text = person.send(instrument_page="points", do="next", **{"points-0": 83, "points-1": 20})
    assert "add up to 103" in text
    assert 'value="83"' in text
    assert "<b>Days" not in text
    person.send(page="w", instrument_page="points", do="save", **{"points-0": 61})
    assert (person.response.status_code, person.response.content) == (204, b"")
    assert 'value="61"' in person.look()
    assert "€2,000" in state(person)
    assert person.response.context["instrument"].review.forecast
    person.send(instrument_page="points", do="next", **{"points-0": 75, "points-1": 25})
    person.send(instrument_page="curve-0", do="next", **{"curve-0-1": 40})
    person.send(instrument_page="curve-1", do="next")
    confirm(person)
    assert person.page == "end"
    assert person.answers == {
        **{"w_pay_weight": 75, "w_pay_1": 0, "w_pay_2": 0.4, "w_pay_3": 1},
        **{"w_days_weight": 25, "w_days_1": 0, "w_days_2": 0.5, "w_days_toughness": 2},
        "w_pay_toughness": pytest.approx((2 * 40 + 3 * 100) / 140),
        "w_pay_first_toughness": pytest.approx((2 * 70 + 3 * 100) / 170),
        "w_days_first_toughness": 2,
        "w_revised": True,
    }


def test_time_running_out_keeps_whole_preferences_and_nothing_of_half():
    step = WISHES | {"max_seconds": 60, "show_trade_offs": False}
    trial = Trial(step, mediation("deal"))
    whole, half = Person(trial), Person(trial)
    state(whole)
    assert whole.response.context["instrument"].review.forecast is None
    half.send(instrument_page="points", do="next", **ANSWERS["points"])
    whole.spend(99)
    half.spend(99)
    assert "The mediator suggests" in whole.look()
    assert (whole.answers["w_pay_weight"], whole.answers["w_revised"]) == (80, False)
    assert "none were given" in half.look()
    assert half.answers == {}


def test_the_same_deal_is_shown_with_no_reason_then_short_then_detailed_ones():
    again = {"kind": "mediation", "same_deal_as": "none"}
    depths = [again | {"name": depth, "explanation": depth} for depth in ("short", "detailed")]
    person = Person(Trial(WISHES, mediation("none"), *depths))
    state(person)
    none, short, detailed = confirm(person), person.send(), person.send()
    person.send()
    # Each wins the issue that they gave 80 points: 0.8 × 0.8 beats 0.56 × 0.9, the next best.
    assert person.answers["none_deal"] == "Pay: €3,000; <b>Days</b>: few"
    assert person.answers["none_deal"] == person.answers["detailed_deal"]
    assert (person.answers["short_utility"], person.answers["short_other"]) == (0.8, 0.8)
    assert ["80 points" in page for page in (none, short, detailed)] == [False, True, True]
    assert ["multiplied" in page for page in (none, short, detailed)] == [False, False, True]


def test_a_translated_study_has_the_deal_and_its_decimals_in_the_readers_language():
    polish = {"pl": {"Pay": "Płaca", "<b>Days</b>": "Dni", "few": "mało"}}
    steps = mediation("deal", explanation="short"), reading("end") | {"text": "{{ deal_deal }}"}
    person = Person(Trial(WISHES, *steps, language="en", translations=polish))
    person.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "pl"
    state(person)
    person.send(instrument_page="curve-1", do="next", **{"curve-1-0": 4})
    assert "81,6 pkt" in confirm(person)  # 80 for the pay, and 4/50 of 20 for the days.
    assert "Płaca: €3,000; Dni: mało" in person.send()
    assert person.answers["deal_deal"] == "Pay: €3,000; <b>Days</b>: few"


def test_somebody_back_with_a_panel_id_alone_sees_no_preferences_whole_or_half():
    trial = Trial(WISHES, mediation("deal", explanation="detailed"), reading("end"))
    half, whole = Person(trial), Person(trial)
    half.send(instrument_page="points", do="save", **{"points-0": 61})
    state(whole)
    assert 'value="61"' in half.look()
    assert "80 points" in confirm(whole)
    for person in half, whole:
        _resume(Entry(participant=person.row, way=Way.PROLIFIC, reference="abc"), "")
    assert 'value="61"' not in half.look()
    page = whole.look()
    assert ("€3,000" in page, "80 points" in page, "another browser" in page) == (True, False, True)
    whole.send()
    assert whole.answers["deal_withheld"] is True
    assert "deal_utility" in current_visit(whole.row).hidden


def test_faulty_steps_are_refused_by_cause():
    def problems(*steps):
        return " ".join(str(p.cause) for p in checking.problems(Trial(CONSENT, *steps).design))

    assert problems(WISHES, mediation("deal")) == ""
    assert "must come before" in problems(mediation("deal"), WISHES)
    assert "earlier mediation" in problems(WISHES, mediation("deal", same_deal_as="w"))
    assert "add up to 90" in problems(WISHES, mediation("deal", other_weights=[10, 80]))
    assert "for each issue" in problems(WISHES, mediation("deal", other_weights=[100]))
    for issues, cause in (
        ([ISSUES[0], ISSUES[0]], "twice"),
        ([ISSUES[0] | {"levels": ["70k", "80k"]}], "digits"),
    ):
        with pytest.raises((InputError, ValidationError), match=cause):
            Trial(WISHES | {"issues": issues})


def test_bots_finish_the_mediator_study():
    trial = Trial(
        **ready_made.load("mediator-explanations").model_dump() | {"bots": {"dropout": 0}}
    )
    send_bots(trial.version, 3, 1)
    frame = datasets.load(trial.study, "simulated").frame
    assert set(frame["arm"]) == {"none", "short", "detailed"}
    assert frame[["proposal_utility", "accept_after"]].notna().all(axis=None)


def test_the_salary_report_leaves_out_the_hasty_and_goes_when_somebody_withdraws():
    trial = Trial(**salary().model_dump())
    assert next(s for s in trial.design.steps if s.name == "offer").domain == job.DOMAIN
    staff, url = trial.staff(), trial.manage("salary_report") + "?data=simulated"
    assert "No preferences yet" in staff.get(url).text
    send_bots(trial.version, 5, 1)
    people = trial.study.participants
    people.filter(pk=people.first().pk).update(ended_at=people.first().started_at)
    assert staff.post(url, CHOICES | {"deadline": 1}).status_code == 422
    staff.post(url, CHOICES)
    page = staff.get(url)
    report = SimpleNamespace(**page.context["report"])
    assert (report.people, report.flow[1]) == (4, ["Too fast", 1])
    assert [c["tally"]["pairs"] for c in report.conditions] == [12, 12]
    assert not page.context["is_behind"]
    assert "Salary, 5-year contract: Mean curves" in page.text
    assert "No preferences yet" in staff.get(trial.manage("salary_report")).text
    figures = trial.manage("salary_figures") + "?data=simulated"
    assert json.loads(b"".join(staff.get(figures).streaming_content))["people"] == 4

    withdraw(people.last())
    assert not StoredFile.objects.exists()
    assert "Mean curves" not in staff.get(url).text
    assert "the count is 3" in staff.post(url, CHOICES, follow=True).text
